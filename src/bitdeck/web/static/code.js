// One field takes a table's code, or a return code, which begins with one.
import { address, ask, asProblem } from "./api.js";
import { one } from "./dom.js";
import { keepSeat } from "./pocket.js";

const TABLE_CODE = 6;
const form = one("#code-form");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const typed = /** @type {HTMLInputElement} */ (one("#code")).value.toUpperCase();
  const whole = typed.replace(/^.*\/T\/|\?.*$/g, "").replace(/[^\p{L}\p{N}]/gu, "");
  const returning = whole.length > TABLE_CODE + 2;
  const code = encodeURIComponent(returning ? whole.slice(0, TABLE_CODE) : whole || "-");
  try {
    const seat = returning && (await ask(`api/tables/${code}/return`, { body: { return_code: whole } }));
    if (seat) keepSeat(seat.code, seat);
    else await ask(`api/tables/${code}?picture=false`);
    location.assign(address(`t/${seat ? seat.code : code}`));
  } catch (error) {
    one(".mistake", form).textContent = asProblem(error).message;
    form.scrollIntoView({ block: "nearest" });
  }
});
