// Joining a class. Once in, the page follows the teacher like any other.
import { address, inClass } from "./address.js";
import { ask, complain, newAttempt } from "./api.js";
import { one, onSubmit } from "./dom.js";
import { recall, remember } from "./storage.js";
import { go } from "./transport.js";

export default function mount() {
  const { code, asks } = one("#class-home").dataset;
  const form = /** @type {HTMLFormElement} */ (one("#enter"));
  const mine = () => recall(`class:${code}`) ?? {};

  function goIn() {
    const url = address(`c/${code}`);
    url.searchParams.set("class", code ?? "");
    go(url, { replace: true });
  }

  /** @param {boolean} returning whether the pupil was in the class on another device */
  async function join(returning) {
    // It is kept, so that asking again after a lost answer or a wrong choice makes no second pupil.
    const attempt = mine().attempt ?? newAttempt();
    remember(`class:${code}`, { ...mine(), attempt });
    try {
      const body = { attempt, returning, name: new FormData(form).get("nickname") };
      const { token } = await ask(`api/classes/${code}/pupils`, { body, seconds: 20 });
      remember(`class:${code}`, { attempt, token });
      goIn();
    } catch (error) {
      complain(error);
      form.hidden = false;
    }
  }

  onSubmit(form, () => join(false));
  one("#returning").onclick = () => join(true);
  one("#choose-again").onclick = () => {
    one("#door").hidden = true;
    form.hidden = false;
  };
  one("#out").hidden = !mine().out;
  if (mine().token && inClass()) return;
  if (mine().token) goIn();
  else if (asks !== undefined || mine().out) form.hidden = false;
  else join(false);
}
