const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const search = document.getElementById("search");
const entities = [...document.querySelectorAll("details")].map((element) => {
  const parts = element.querySelectorAll("b, .type, code, .aliases, dt, .others");
  const texts = [element.dataset.plain, ...[...parts].map((part) => part.textContent)];
  return { element, text: folded(texts.join(" ")) };
});

search.addEventListener("input", () => {
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  let found = 0;
  for (const { element, text } of entities) {
    element.hidden = !words.every((word) => text.includes(word));
    found += !element.hidden;
  }
  document.getElementById("found").textContent = words.length ? `${found} found` : "";
});
