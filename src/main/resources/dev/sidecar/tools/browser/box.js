// Where the first match that takes up room lies on the page.
[...document.querySelectorAll({{selector}})]
  .map((element) => element.getBoundingClientRect())
  .filter((box) => box.width >= 1 && box.height >= 1)
  .map((box) => ({
    x: box.x + scrollX,
    y: box.y + scrollY,
    width: box.width,
    height: box.height,
    scale: Math.min(1, {{longest}} / Math.max(box.width, box.height)),
  }))[0];
