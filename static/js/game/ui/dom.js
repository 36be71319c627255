// A small virtual DOM: `h` describes elements, and `patch` brings the page into line with a description.
// Only what differs is touched, so focus stays put and a screen reader repeats nothing.

export const $ = (id) => document.getElementById(id);

// Describes an element: h("p#status.notice", { role: "status" }, child, ...). The attributes are optional,
// and `class` may be a list. A child that is false, null or undefined shows nothing.
// A string is text, never markup, so that names stay text.
export function h(selector, ...rest) {
  const [, tag, id, selectorClasses] = selector.match(/^(\w+)(?:#([\w-]+))?(.*)/);
  const hasAttributes = rest[0]?.constructor === Object && !rest[0].tag;
  const attributes = hasAttributes ? rest.shift() : {};
  const classes = [...selectorClasses.split("."), attributes.class].flat().filter(Boolean);
  return { tag, attributes: { id, ...attributes, class: classes.join(" ") || null }, children: rest.flat(9) };
}

function setAttribute(element, name, value) {
  // Set as properties: the page's security policy refuses a style attribute.
  if (name.startsWith("on") || name === "style" || name === "value") element[name] = value || "";
  else if (value === null || value === undefined || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

// Returns the `existing` node if it has this identity. Otherwise creates one, and puts it in its position.
function reuseOrCreate(parent, existing, identity, create) {
  if (existing?.identity === identity) return existing;
  const node = create();
  node.identity = identity;
  if (existing) existing.replaceWith(node);
  else parent.append(node);
  return node;
}

function patchText(parent, existing, value) {
  const node = reuseOrCreate(parent, existing, "text", () => new Text());
  const text = value || value === 0 ? String(value) : "";
  if (node.data !== text) node.data = text;
}

function patchElement(parent, existing, { tag, attributes, children }) {
  const namespace = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const create = () => document.createElementNS(namespace, tag);
  const element = reuseOrCreate(parent, existing, `${tag}#${attributes.id}`, create);
  const previous = element.described ?? {};
  for (const name of Object.keys({ ...previous, ...attributes })) {
    const current = name === "value" ? element.value : previous[name];
    if (current !== attributes[name]) setAttribute(element, name, attributes[name]);
  }
  element.described = attributes;
  patch(element, children);
}

// Makes the element's children match their descriptions.
export function patch(parent, children) {
  for (const [index, child] of children.entries()) {
    if (child?.tag) patchElement(parent, parent.childNodes[index], child);
    else patchText(parent, parent.childNodes[index], child);
  }
  while (parent.childNodes[children.length]) parent.lastChild.remove();
}

let renderPage;
let isScheduled = false;

// Schedules a render of the page. Any number of calls in a row make one.
export function redraw() {
  if (isScheduled) return;
  isScheduled = true;
  queueMicrotask(() => {
    isScheduled = false;
    renderPage();
  });
}

export function setRenderer(render) {
  renderPage = render;
}
