# What the live lab offers to start from. It opens on the first.
format: 1
kind: stack
cases:
  - name: an overhang
    description: Four planks reach out from a table. How far can the top one go?
    blocks:
      - {name: table, size: [4, 2, 1.5], position: [-2, 0, 0.75], fixed: true}
      - {name: first, size: [3, 1, 0.5], position: [-1.2, 0, 1.75]}
      - {name: second, size: [3, 1, 0.5], position: [-0.8, 0, 2.25]}
      - {name: third, size: [3, 1, 0.5], position: [-0.2, 0, 2.75]}
      - {name: top, size: [3, 1, 0.5], position: [0.9, 0, 3.25]}

  - name: a Jenga tower
    kind: jenga
    layers: 111/101/010/111/110/111/101/111

  - name: a pallet
    description: In millimetres and kilograms. Tilt it until the tall carton goes over.
    deck: [1200, 800]
    blocks:
      - {name: left, size: [600, 800, 300], position: [300, 400, 150], mass: 30}
      - {name: right, size: [600, 800, 300], position: [900, 400, 150], mass: 30}
      - {name: wide, size: [800, 600, 300], position: [400, 400, 450], mass: 20, max_load: 15}
      - {name: tall, size: [200, 400, 700], position: [1000, 400, 650], mass: 9}
      - {name: small, size: [400, 400, 200], position: [400, 400, 700], mass: 12}

  - name: a ladder
    description: Lower the friction until its foot slides.
    blocks:
      - {name: wall, size: [1, 3, 6], position: [-0.5, 0, 3], fixed: true}
      - {name: ladder, size: [6, 1, 0.2], position: [1.586603, 0, 2.648076], rotation: [0, 60, 0]}

  - name: three drums
    description: They hold each other only while the friction is above 0.27.
    blocks:
      - {shape: cylinder, radius: 0.5, height: 2, position: [-0.5, 0, 0.5], rotation: [90, 0, 0]}
      - {shape: cylinder, radius: 0.5, height: 2, position: [0.5, 0, 0.5], rotation: [90, 0, 0]}
      - {shape: cylinder, radius: 0.5, height: 2, position: [0, 0, 1.366025], rotation: [90, 0, 0]}

  - name: an arch
    description: Nine stones and no mortar. Make one heavy, or tilt the ground.
    friction: 0.7
    blocks:
      - {shape: hull, points: [[2.5, -0.5, 0.0], [2.5, 0.5, 0.0], [3.2, -0.5, 0.0], [3.2, 0.5, 0.0], [2.349232, -0.5, 0.85505], [2.349232, 0.5, 0.85505], [3.007016, -0.5, 1.094464], [3.007016, 0.5, 1.094464]]}
      - {shape: hull, points: [[2.349232, -0.5, 0.85505], [2.349232, 0.5, 0.85505], [3.007016, -0.5, 1.094464], [3.007016, 0.5, 1.094464], [1.915111, -0.5, 1.606969], [1.915111, 0.5, 1.606969], [2.451342, -0.5, 2.05692], [2.451342, 0.5, 2.05692]]}
      - {shape: hull, points: [[1.915111, -0.5, 1.606969], [1.915111, 0.5, 1.606969], [2.451342, -0.5, 2.05692], [2.451342, 0.5, 2.05692], [1.25, -0.5, 2.165064], [1.25, 0.5, 2.165064], [1.6, -0.5, 2.771281], [1.6, 0.5, 2.771281]]}
      - {shape: hull, points: [[1.25, -0.5, 2.165064], [1.25, 0.5, 2.165064], [1.6, -0.5, 2.771281], [1.6, 0.5, 2.771281], [0.43412, -0.5, 2.462019], [0.43412, 0.5, 2.462019], [0.555674, -0.5, 3.151385], [0.555674, 0.5, 3.151385]]}
      - {shape: hull, points: [[0.43412, -0.5, 2.462019], [0.43412, 0.5, 2.462019], [0.555674, -0.5, 3.151385], [0.555674, 0.5, 3.151385], [-0.43412, -0.5, 2.462019], [-0.43412, 0.5, 2.462019], [-0.555674, -0.5, 3.151385], [-0.555674, 0.5, 3.151385]]}
      - {shape: hull, points: [[-0.43412, -0.5, 2.462019], [-0.43412, 0.5, 2.462019], [-0.555674, -0.5, 3.151385], [-0.555674, 0.5, 3.151385], [-1.25, -0.5, 2.165064], [-1.25, 0.5, 2.165064], [-1.6, -0.5, 2.771281], [-1.6, 0.5, 2.771281]]}
      - {shape: hull, points: [[-1.25, -0.5, 2.165064], [-1.25, 0.5, 2.165064], [-1.6, -0.5, 2.771281], [-1.6, 0.5, 2.771281], [-1.915111, -0.5, 1.606969], [-1.915111, 0.5, 1.606969], [-2.451342, -0.5, 2.05692], [-2.451342, 0.5, 2.05692]]}
      - {shape: hull, points: [[-1.915111, -0.5, 1.606969], [-1.915111, 0.5, 1.606969], [-2.451342, -0.5, 2.05692], [-2.451342, 0.5, 2.05692], [-2.349232, -0.5, 0.85505], [-2.349232, 0.5, 0.85505], [-3.007016, -0.5, 1.094464], [-3.007016, 0.5, 1.094464]]}
      - {shape: hull, points: [[-2.349232, -0.5, 0.85505], [-2.349232, 0.5, 0.85505], [-3.007016, -0.5, 1.094464], [-3.007016, 0.5, 1.094464], [-2.5, -0.5, 0.0], [-2.5, 0.5, 0.0], [-3.2, -0.5, 0.0], [-3.2, 0.5, 0.0]]}

  - name: a match-3 level
    kind: match3
    description: Break both blockers, and collect 15 red gems.
    board: [".?????.", "???????", "???????", "??x?x??", "???????", "???.???", "???????"]
    letters: RGBYP
    moves: 15
    specials: true
    diagonal: true
    goal: {collect: {R: 15}, blockers: true}

  - name: jelly and ingredients
    kind: match3
    description: Clear the jelly, and bring two ingredients to the bottom.
    board: [".??$??.", "???????", "???????", "??+????+?", "???????", "???????", "x+?????x+"]
    jelly: [".......", ".......", ".......", ".......", "..121..", "..111..", "......."]
    letters: RGBYP
    moves: 25
    specials: true
    diagonal: true
    goal: {jelly: true, ingredients: 2}
    stars: [1, 12000, 18000]
    spare_move: 500

  - name: a bubble level
    kind: bubble
    description: Cut the arch off from the ceiling.
    rows: 12
    columns: 9
    board: [RR.....GG, R......G, BBYYBYYBB, .BY..YB.]
    moves: 12
    ceiling: 4
