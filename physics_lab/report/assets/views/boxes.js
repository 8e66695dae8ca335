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
  const lens = (choice) => (choice === "3D" ? orbitView(stage, screen, redraw) : sideView(stage, screen, choice));
  const first = solid ? "3D" : stage.across;
  let camera = lens(first);

  const cameras = chooser("Camera", present([solid && "3D", "Front", "Side"]).map(
    (name) => [{ Front: 0, Side: 1 }[name] ?? name, name]), first, (choice) => {
    camera.close();
    camera = lens(choice);
    redraw();
  });
  cameras.classList.add("corner");
  screen.append(over, cameras);

  // For scripts: the poses on the screen, in the case's own lengths.
  screen.poses = () =>
    camera.drawnPoses().map((pose) => pose.map((value, k) => (k < 3 ? value * stage.width + stage.origin[k] : value)));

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
      const source = by !== rule && h("span", { class: "quiet" }, `(from ${by})`);
      return h("label", {}, h("input", { type: "checkbox", checked: layers[layer], change }), picture, text, source);
    };
    const key = (name, text) => stage[name].length && h("span", {}, EVIDENCE_SIGNS.block(name), text);
    fill(
      legend,
      balance && toggle("centre", EVIDENCE_SIGNS.centre(), "centre of mass and plumb line", balance.by),
      balance?.polygon.length && toggle("polygon", EVIDENCE_SIGNS.polygon(), "support polygon", balance.by),
      stage.forces.length && toggle("forces", EVIDENCE_SIGNS.forces(), "contact forces", stage.exact),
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
    const away = (pose, block) => Math.hypot(...[0, 1, 2].map((k) => pose[k] - stage.start[block][k]));
    const moved = poses.reduce((most, pose, block) => Math.max(most, away(pose, block)), 0);
    const whole = poses.length === stage.sizes.length;
    paintGravity(pen, camera.project, stage);
    if (whole && moved < MOVED && layers.forces) paintForces(pen, camera.project, stage);
    pen.globalAlpha = whole && moved < MOVED ? 1 : 0.45;
    if (balance && layers.polygon) paintPolygon(pen, camera.project, balance);
    if (balance && layers.centre) paintPlumbLine(pen, camera.project, balance, stage.gravity);

    if (!stage.film) return "The stack as it is built.";
    if (!whole) return `Building: ${poses.length} of ${stage.sizes.length} blocks are placed.`;
    if (time === 0) return `The stack as it is built. Press play to see what ${engine} does with it.`;
    const widths = moved < 0.005 ? "nothing has moved" : `a block has moved ${moved.toFixed(2)} widths`;
    return `In ${engine}, ${widths}.`;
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

  return { duration, draw, extras, key: (event) => camera.key?.(event), close: () => camera.close() };
};
