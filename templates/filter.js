const filter = document.getElementById("filter");
const [search, verdict, count] = filter.children;
const claims = Array.from(document.querySelectorAll("[data-claim]"), (row) => {
  const card = document.getElementById(row.dataset.claim);
  const parts = [row, row.closest(".group").firstElementChild, card.querySelector(".about")];
  return { row, card, text: parts.map((part) => part.textContent).join(" ").toLowerCase() };
});

function apply() {
  const terms = search.value.toLowerCase().split(/\s+/);
  for (const { row, card, text } of claims) {
    const wanted = !verdict.value || card.classList.contains(verdict.value);
    row.hidden = card.hidden = !(wanted && terms.every((term) => text.includes(term)));
  }
  for (const group of document.querySelectorAll(".group")) {
    group.hidden = !group.querySelector("[data-claim]:not([hidden]), article:not([hidden])");
  }
  const shown = claims.filter(({ row }) => !row.hidden).length;
  count.value = shown < claims.length ? `${shown} of ${claims.length} claims` : "";
}

filter.addEventListener("input", apply);
filter.hidden = false;
// Going back restores the controls, but not what they hid.
addEventListener("pageshow", apply);

// A link must reach its claim even if the filter has hidden it.
addEventListener("hashchange", () => {
  const target = claims.find(({ card }) => card.hidden && card.matches(":target"));
  if (target) {
    search.value = verdict.value = "";
    apply();
    target.card.scrollIntoView();
  }
});
