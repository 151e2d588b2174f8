// One field takes the code of a table, a class or a learner's progress, or a return code.
import { visit } from "./address.js";
import { ask, complain } from "./api.js";
import { one, onSubmit } from "./dom.js";
import { joinProgress } from "./learner.js";
import { keepSeat } from "./storage.js";
import { here, rewrite } from "./transport.js";

const TABLE_CODE = 6;
const CLASS_CODE = 8;
const LEARNER_CODE = 12;

const field = () => /** @type {HTMLInputElement} */ (one("#code"));

async function enter() {
  const typed = field().value.toUpperCase();
  const whole = typed.replace(/^.*\/[TC]\/|\?.*$/g, "").replace(/[^\p{L}\p{N}]/gu, "");
  if (whole.length === CLASS_CODE) return visit(`c/${encodeURIComponent(whole)}`);
  const returning = whole.length > CLASS_CODE;
  const code = encodeURIComponent(returning ? whole.slice(0, TABLE_CODE) : whole || "-");
  try {
    if (whole.length === LEARNER_CODE) return await joinProgress(whole).then(() => visit("learn"));
    const seat = returning && (await ask(`api/tables/${code}/return`, { body: { return_code: whole } }));
    if (seat) keepSeat(seat.code, seat);
    else await ask(`api/tables/${code}?picture=false`);
    visit(`t/${seat ? seat.code : code}`);
  } catch (error) {
    complain(error, one("#code-form .mistake"));
  }
}

export default function mount() {
  onSubmit(one("#code-form"), enter);
  // The server hands back a code that was sent before this script had loaded.
  const early = new URLSearchParams(here().hash.slice(1)).get("code");
  if (!early) return;
  rewrite(Object.assign(here(), { hash: "" }));
  field().value = early;
  enter();
}
