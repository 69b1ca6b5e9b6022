// Search, filter, links into folds, and copy buttons. The page reads in full without any of them.
const filter = document.getElementById("filter");
const [search, verdict, count] = filter.children;
const claims = Array.from(document.querySelectorAll(".claim"), (card) => {
  const row = document.getElementById(card.dataset.row);
  const study = card.closest(".study").firstElementChild;
  const parts = [row.querySelector(".what"), study, card.querySelector(".top"), card.querySelector(".about")];
  const text = [card.dataset.id, ...parts.map((part) => part.textContent)].join(" ").toLowerCase();
  return { card, row, text };
});

function linkTarget() {
  try {
    return document.getElementById(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return null; // a malformed fragment names nothing
  }
}

function matches({ card, text }, terms) {
  const hasVerdict =
    verdict.value === "unexpected" ? "unexpected" in card.dataset : [card.dataset.verdict, ""].includes(verdict.value);
  return hasVerdict && terms.every((term) => text.includes(term));
}

// The claim that the address names stays in view, whatever the filter says.
function applyFilter() {
  const terms = search.value.toLowerCase().split(/\s+/);
  const target = linkTarget();
  const isNamed = ({ card, row }) => target && [card, row, card.closest(".grid")].includes(target);
  const shown = new Set(claims.filter((claim) => matches(claim, terms) || isNamed(claim)));
  const rows = new Set(Array.from(shown, ({ row }) => row));
  for (const claim of claims) {
    claim.card.hidden = !shown.has(claim);
    claim.row.hidden = !rows.has(claim.row);
  }
  for (const group of document.querySelectorAll(".group")) {
    group.hidden = group !== target && !group.querySelector("li.row:not([hidden]), .claim:not([hidden])");
  }
  count.value = shown.size < claims.length ? `${shown.size} of ${claims.length} claims` : "";
}

function followAddress() {
  const query = new URLSearchParams(location.search);
  search.value = query.get("q") ?? "";
  verdict.value = query.get("verdict") ?? "";
  verdict.selectedIndex = Math.max(verdict.selectedIndex, 0);
  applyFilter();
  const target = linkTarget();
  // Going back to a link shows what it names, and not the place where the reader last was.
  history.scrollRestoration = target ? "manual" : "auto";
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  target?.scrollIntoView();
}

function recordFilter() {
  const address = new URL(location);
  for (const [name, value] of [["q", search.value], ["verdict", verdict.value]]) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  address.hash = "";
  // A search leaves the linked claim as a step of the history. Further typing adds no steps.
  if (location.hash) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
  history.scrollRestoration = "auto";
}

filter.addEventListener("input", () => {
  try {
    recordFilter();
  } finally {
    applyFilter(); // a sandboxed frame may not change its address
  }
});
filter.hidden = false;
addEventListener("popstate", followAddress);
addEventListener("pageshow", followAddress);

// A page served over plain HTTP has no clipboard. There, one click still selects a whole command.
if (navigator.clipboard) {
  for (const command of document.querySelectorAll(".command")) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy" });
    button.addEventListener("click", () =>
      navigator.clipboard.writeText(command.firstElementChild.textContent).then(
        () => (button.textContent = "Copied"),
        () => (button.textContent = "Not allowed"),
      ),
    );
    button.addEventListener("blur", () => (button.textContent = "Copy"));
    command.append(button);
  }
}
