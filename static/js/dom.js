export const byId = (id) => document.getElementById(id);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

export function shape(tag, attributes) {
  return setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

/** An empty text hides the notice. */
export function showProblem(text) {
  Object.assign(byId("problem"), { textContent: text, hidden: !text });
}
