// The view of towers and stacks: the recorded run, and on it what a rule saw.

const layers = { centre: true, polygon: true, forces: true, gives_way: true }; // Kept between cases.
const MOVED = 0.1; // Block widths, from which the evidence no longer describes what is shown.

views.boxes = ({ stage, rule, engine, screen, redraw }) => {
  const posesAt = posesInTime(stage);
  const duration = stage.film ? stage.film.times.at(-1) : 0;
  const over = h("canvas", { class: "over" });
  const legend = h("div", { class: "legend" });
  const seen = () => stage.seen[rule] ?? {};
  const solid = Boolean(webglRenderer());
  const lens = (choice) =>
    choice === "3D" ? orbitView(stage, screen, redraw) : sideView(stage, screen, choice);
  const first = solid ? "3D" : stage.across;
  let camera = lens(first);

  const cameras = chooser(
    "Camera",
    present([solid && "3D", "Front", "Side"]).map((name) => [
      { Front: 0, Side: 1 }[name] ?? name,
      name,
    ]),
    first,
    (choice) => {
      camera.close();
      camera = lens(choice);
      redraw();
    },
  );
  cameras.classList.add("corner");
  screen.append(over, cameras);

  // For scripts: the poses on the screen, in the case's own lengths.
  screen.poses = () =>
    camera
      .drawnPoses()
      .map((pose) =>
        pose.map((value, k) => (k < 3 ? value * stage.width + stage.origin[k] : value)),
      );

  function colours() {
    const painted = new Array(stage.sizes.length).fill(themed("block"));
    const groups = {
      fixed: stage.fixed,
      "gives-way": (layers.gives_way && seen().gives_way?.blocks) || [],
      overloaded: stage.overloaded,
      pulled: stage.pulled,
    };
    for (const [name, blocks] of Object.entries(groups)) {
      const colour = themed(name);
      for (const block of blocks) painted[block] = colour;
    }
    return painted;
  }

  function fillLegend() {
    const { balance, gives_way: givesWay } = seen();
    const toggle = (layer, picture, text, by) => {
      const change = (event) => {
        layers[layer] = event.target.checked;
        redraw();
      };
      const source = by !== rule && h("span", { class: "quiet" }, ` (from ${by})`);
      return h(
        "label",
        {},
        h("input", { type: "checkbox", checked: layers[layer], change }),
        picture,
        h("span", {}, text, source),
      );
    };
    const key = (name, text) =>
      stage[name].length && h("span", {}, EVIDENCE_SIGNS.block(name), text);
    fill(
      legend,
      balance &&
        toggle("centre", EVIDENCE_SIGNS.centre(), "centre of mass and plumb line", balance.by),
      balance?.polygon.length &&
        toggle("polygon", EVIDENCE_SIGNS.polygon(), "support polygon", balance.by),
      stage.forces.length &&
        toggle("forces", EVIDENCE_SIGNS.forces(), "contact forces", stage.exact),
      givesWay && toggle("gives_way", EVIDENCE_SIGNS.block("gives-way"), "gives way", givesWay.by),
      key("fixed", "fixed"),
      key("pulled", "pulled"),
      key("overloaded", "overloaded"),
    );
  }

  function draw(time) {
    const poses = posesAt(time);
    camera.draw(poses, colours());
    const { pen } = freshPen(over);
    const { balance } = seen();
    const away = (pose, block) =>
      Math.hypot(...[0, 1, 2].map((k) => pose[k] - stage.start[block][k]));
    const moved = poses.reduce(
      (most, pose, n) => (stage.pulled.includes(n) ? most : Math.max(most, away(pose, n))),
      0,
    );
    paintPlanned(pen, camera.project, stage, poses.length);
    paintGravity(pen, camera.project, stage);
    if (poses.length >= Math.min(stage.judged, stage.film?.shown.at(-1) ?? Infinity)) {
      if (moved < MOVED && layers.forces) paintForces(pen, camera.project, stage);
      pen.globalAlpha = moved < MOVED ? 1 : 0.5;
      if (balance && layers.polygon) paintPolygon(pen, camera.project, balance);
      if (balance && layers.centre) paintPlumbLine(pen, camera.project, balance, stage.gravity);
    }
    return caption(time, poses.length, moved);
  }

  function caption(time, placed, moved) {
    const step = placed < stage.sizes.length ? `Step ${placed} of ${stage.sizes.length}. ` : "";
    if (!stage.film) return `${step}The stack as the rules see it.`;
    if (time === 0) return `${step}Press play to see what ${engine} does with it.`;
    if (placed < stage.film.shown.at(-1)) return step;
    const other = stage.pulled.length ? "other " : "";
    if (moved < 0.005) return `${step}In ${engine}, no ${other}block has moved.`;
    return `${step}In ${engine}, ${other ? "an" : "a "}${other}block has moved ${moved.toFixed(2)} widths.`;
  }

  function extras() {
    const rules = Object.keys(stage.seen).map((name) => [name, name]);
    const picker = chooser("Rule", rules, rule, (name) => {
      rule = name;
      fillLegend();
      redraw();
    });
    picker.prepend(h("span", { class: "quiet small" }, "What the rule saw"));
    fillLegend();
    const flat = "This browser has no WebGL, so the stack is shown from the side.";
    return [rules.length && picker, legend, !solid && h("p", { class: "quiet small" }, flat)];
  }

  return {
    duration,
    draw,
    extras,
    key: (event) => camera.key?.(event),
    close: () => camera.close(),
  };
};
