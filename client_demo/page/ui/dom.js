/** Builds elements. A string is only ever text, so nobody's name can become markup. */

/**
 * @typedef {Node | string | number | null | undefined | false} Child
 * @typedef {Child | Child[]} Children
 * @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute
 * @typedef {Record<string, Attribute> | null} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] `onclick` and the like become listeners; null and false are skipped
 * @param {Children[]} children
 */
export function el(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Children[]} children
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Leaves equal text alone, so that a live region does not speak it again.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {WeakMap<object, string>} */
const drawnFrom = new WeakMap();

/**
 * Whether `subject` was last drawn from the same data. If not, the caller is to draw it now.
 * @param {object} subject
 * @param {unknown[]} inputs plain data, and all that the drawing depends on
 */
export function isDrawn(subject, ...inputs) {
  const key = JSON.stringify(inputs);
  if (drawnFrom.get(subject) === key) return true;
  drawnFrom.set(subject, key);
  return false;
}

/**
 * @param {Element} parent
 * @param {Children[]} children
 */
export function setChildren(parent, ...children) {
  parent.replaceChildren(...nodes(children));
}

/**
 * Replaces the children. Focus stays on the control that has the same `data-key`.
 * @param {Element} parent
 * @param {Children[]} children
 */
export function redraw(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) ? focused?.getAttribute("data-key") : null;
  setChildren(parent, ...children);
  const twin = key ? parent.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/** @param {Children[]} children */
function nodes(children) {
  return children.flat().flatMap((child) => {
    if (child === null || child === undefined || child === false) return [];
    return typeof child === "number" ? String(child) : child;
  });
}

/**
 * @template {Element} Built
 * @param {Built} element
 * @param {Attributes | undefined} attributes
 * @param {Children[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, name.startsWith("aria-") ? "true" : "");
    else if (value !== null && value !== undefined && value !== false) {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...nodes(children));
  return element;
}
