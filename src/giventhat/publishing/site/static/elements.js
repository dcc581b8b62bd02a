// Makes an element. Text among its children stays text.
(window.giventhat ??= {}).make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
giventhat.button = (text, onclick) => giventhat.make("button", { type: "button", onclick }, text);
