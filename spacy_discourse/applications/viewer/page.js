const text = document.getElementById("text");
const runs = text.querySelectorAll("span");
const lists = document.querySelectorAll("select");
let lit = [];

function light(list) {
  for (const [run, role] of lit) run.classList.remove(role);
  lit = [];
  for (const other of lists) if (other !== list) other.selectedIndex = -1;
  const option = list.selectedOptions[0];
  for (const [role, ranges] of Object.entries(option.dataset)) {
    for (const [, start, stop] of ranges.matchAll(/(\d+)-(\d+)/g)) {
      for (let i = Number(start); i < Number(stop); i++) lit.push([runs[i], role]);
    }
  }
  for (const [run, role] of lit) run.classList.add(role);
  document.getElementById("detail").textContent = option.title;
}

for (const list of lists) {
  list.addEventListener("change", () => {
    light(list);
    text.scrollTop = lit[0][0].offsetTop - text.clientHeight / 3;
  });
}

text.addEventListener("click", ({ target }) => {
  const list = [...lists].find(({ id }) => id in target.dataset);
  if (!list) return;
  list.selectedIndex = Number(target.dataset[list.id]);
  light(list);
});

// A link to "#topic" would leave the page when it is a notebook's frame.
for (const link of document.querySelectorAll(".curve a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    text.scrollTop = document.querySelector(link.getAttribute("href")).offsetTop;
  });
}

const frame = document.getElementById("tree");
const svg = frame?.querySelector("svg");
const column = Number(svg?.dataset.column);
const numbers = (list) => list.split(" ").map(Number);
// Parents come first.
const nodes = [...document.querySelectorAll("[data-columns]")].map((group) => {
  const [start, end] = numbers(group.dataset.columns);
  return { group, start, end, button: group.querySelector("[role=button]"), folded: false };
});
let shown = [];

function layOut() {
  // Where each column is now. Those of a folded node share one place.
  const places = [];
  let count = 0;
  shown = [];
  for (const node of nodes) {
    const isAway = node.start < places.length;
    node.group.classList.toggle("away", isAway);
    node.group.classList.toggle("folded", node.folded);
    node.button?.setAttribute("aria-expanded", !node.folded);
    if (isAway) continue;
    shown.push(node);
    if (node.folded || !node.button) {
      while (places.length < node.end) places.push(count);
      count++;
    }
  }
  const place = (point) => {
    const [start, end, share, shift] = numbers(point);
    return column * (places[start] + share * (places[end - 1] + 1 - places[start])) + shift;
  };
  for (const { group } of shown) {
    for (const shape of group.querySelectorAll("[data-x]")) {
      const [from, to = from] = shape.dataset.x.split(",").map(place);
      const [move, stretch] = shape.transform.baseVal;
      move.setTranslate(stretch ? from : (from + to) / 2, move.matrix.f);
      stretch?.setScale(to - from || 0.01, 1);
    }
  }
  svg.setAttribute("width", column * count);
  const { y, height } = svg.getBBox();
  svg.setAttribute("height", y + height + 10);
}

function focusOn(node) {
  for (const { button } of nodes) if (button?.tabIndex === 0) button.tabIndex = -1;
  node.button.tabIndex = 0;
  node.button.focus();
}

function toggle(node) {
  node.folded = !node.folded;
  layOut();
  focusOn(node);
}

function foldToFit() {
  const room = Math.max(3, Math.floor(frame.clientWidth / column));
  const parents = [];
  for (const node of nodes) {
    while (parents.length && parents.at(-1).end <= node.start) parents.pop();
    parents.at(-1)?.children.push(node);
    parents.push(Object.assign(node, { children: [], folded: Boolean(node.button) }));
  }
  const queue = [nodes[0]];
  let used = 1;
  for (const node of queue) {
    if (node.button && (node === nodes[0] || used + node.children.length - 1 <= room)) {
      node.folded = false;
      used += node.children.length - 1;
      queue.push(...node.children);
    }
  }
}

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
for (const node of nodes.filter(({ button }) => button)) {
  node.button.addEventListener("click", () => toggle(node));
  node.button.addEventListener("keydown", (event) => {
    const buttons = shown.filter(({ button }) => button);
    if (event.key in STEPS) focusOn(buttons[buttons.indexOf(node) + STEPS[event.key]] ?? node);
    else if (event.key === "Enter" || event.key === " ") toggle(node);
    else return;
    event.preventDefault();
  });
}
if (nodes[0]?.button) {
  nodes[0].button.tabIndex = 0;
  foldToFit();
  layOut();
}
