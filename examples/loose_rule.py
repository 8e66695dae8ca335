"""A rule for loose blocks that sounds right: in each layer, only the thinnest one is loose.

    physics-lab sweep jenga --rule examples/loose_rule.py:thinnest --family real --cases 20

It is wrong wherever the middle block is the thickest, since both sides are then loose.
"""


def thinnest(blocks, *, case):
    loose = []
    for level, heights in enumerate(case["heights"][:-1]):
        if None not in heights and min(heights) < max(heights):
            loose.append([level, heights.index(min(heights))])
    return {"loose": loose}
