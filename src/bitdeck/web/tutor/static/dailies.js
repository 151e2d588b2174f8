// The page of the daily puzzles. Python draws it from the learner's progress.
import { href, publicLink } from "./address.js";
import { ask, complain } from "./api.js";
import { all, one } from "./dom.js";
import { learnerCode, refreshSummary, today } from "./learner.js";
import { listen } from "./page.js";
import { offerResult } from "./result_text.js";
import { here } from "./transport.js";

async function show() {
  await refreshSummary();
  const query = new URLSearchParams({ day: today(), result: here().searchParams.get("result") ?? "" });
  const { picture, shared } = await ask(`api/dailies?${query}`, { learner: learnerCode() });
  const page = one("#dailies");
  page.innerHTML = picture;
  for (const link of all("[data-path]", page)) link.setAttribute("href", href(link.dataset.path ?? ""));
  for (const button of all("#share-daily"))
    button.onclick = () => offerResult({ ...shared, link: publicLink(shared.path, page.dataset.address) });
}

export default function mount() {
  listen("pageshow", ({ persisted }) => persisted && show().catch(complain));
  show().catch(complain);
}
