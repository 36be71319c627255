// Describes elements, and brings the page into line with a description.
// Only what differs is touched, so focus stays put and a screen reader repeats nothing.

// `selector` is like "p#status.notice". Children are text, never markup, so that names stay text.
export function h(selector, ...rest) {
  const [, tag, id, classes] = selector.match(/^(\w+)(?:#([\w-]+))?(.*)/);
  const hasAttributes = rest[0]?.constructor === Object && !rest[0].tag;
  const given = hasAttributes ? rest.shift() : {};
  const className = [...classes.split("."), given.class].flat().filter(Boolean).join(" ");
  return { tag, attributes: { id, ...given, class: className || null }, children: rest.flat(9) };
}

function setAttribute(element, name, value) {
  // Set as properties: the page's security policy refuses a style attribute.
  if (name.startsWith("on") || name === "style" || name === "value") element[name] = value || "";
  else if (value === null || value === undefined || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

function patchNode(parent, node, wanted) {
  const text = wanted?.tag ? null : String(wanted || (wanted === 0 ? 0 : ""));
  const identity = text === null ? `${wanted.tag}#${wanted.attributes.id}` : "text";
  let target = node;
  if (node?.identity !== identity) {
    const space = wanted?.tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
    target = text === null ? document.createElementNS(space, wanted.tag) : new Text();
    target.identity = identity;
    if (node) node.replaceWith(target);
    else parent.append(target);
  }
  if (text !== null) {
    if (target.data !== text) target.data = text;
    return;
  }
  const had = target.described ?? {};
  for (const name of Object.keys({ ...had, ...wanted.attributes })) {
    const current = name === "value" ? target.value : had[name];
    if (current !== wanted.attributes[name]) setAttribute(target, name, wanted.attributes[name]);
  }
  target.described = wanted.attributes;
  patch(target, wanted.children);
}

export function patch(parent, children) {
  for (const [index, child] of children.entries()) patchNode(parent, parent.childNodes[index], child);
  while (parent.childNodes[children.length]) parent.lastChild.remove();
}

let drawPage;
let isDue = false;

// Any number of changes in a row make one drawing.
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    drawPage();
  });
}

export function drawWith(draw) {
  drawPage = draw;
}
