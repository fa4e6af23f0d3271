// The tab's one view. Every control changes it here, and everything drawn follows it.

/** @import { Catalog, View } from "./view.js" */
import { followed, PARAMETERS } from "./link.js";
import { storedView, storeView } from "./storage.js";
import { consistent, examplesFor } from "./view.js";

class Tab extends EventTarget {
  view = storedView();
  /** @type {Catalog} */
  catalog = { checkpoints: [], methods: [], opening: null, examples: [] };
  /** What a link or a file could not give. They stand until the view changes. @type {string[]} */
  problems = [];
  /** The models of the last answer, and the methods that they or a saved figure have. @type {{checkpoints: string[], methods: string[]} | null} */
  drawable = null;
  isStored = true;
  /** The query in the address bar that the view stands for, or null before the first page. @type {string | null} */
  query = null;

  /** @param {Partial<View>} changes @param {string[]} problems */
  change(changes, problems = []) {
    this.view = consistent({ ...this.view, ...changes });
    this.problems = problems;
    this.clearAddress();
    this.announce();
  }

  announce() {
    this.isStored = storeView(this.view);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {() => void} listener @param {AbortSignal} signal */
  onChange(listener, signal) {
    this.addEventListener("change", listener, { signal });
  }

  /**
   * Each page calls this as it is drawn. It follows a new link, and fills in a first visit.
   * @param {Catalog} catalog
   */
  arrive(catalog) {
    this.catalog = catalog;
    const { checkpoints } = this.view;
    if (!checkpoints.length && catalog.opening) {
      this.view = { ...this.view, checkpoints: [catalog.opening] };
    }
    if (location.search !== this.query) {
      [this.view, this.problems] = followed(this.view, location.search, catalog);
      if (this.query === null && !this.view.text) {
        const [[, text]] = examplesFor(this.view, catalog);
        this.view = { ...this.view, text, origin: "example" };
      }
      this.query = location.search;
    }
    this.announce();
  }

  /** @param {string} query that of a link to this very view */
  showInAddress(query) {
    history.replaceState(history.state, "", query);
    this.query = location.search;
  }

  /** An address that no longer tells the truth would win over the stored view on a reload. */
  clearAddress() {
    const address = new URL(location.href);
    if (PARAMETERS.some((name) => address.searchParams.has(name))) {
      for (const name of PARAMETERS) address.searchParams.delete(name);
      history.replaceState(history.state, "", address);
    }
    this.query = location.search;
  }
}

export const tab = new Tab();

// Back may return to a link that the view has since moved on from.
addEventListener("popstate", () => tab.clearAddress());
