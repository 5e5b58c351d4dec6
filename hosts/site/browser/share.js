// The Share box: a lasting link, and a snippet that embeds the view in another page.

class Share {
  constructor(site) {
    this.site = site;
    const { words } = site.plan;
    const tick = () => element("input", { type: "checkbox", onchange: () => this.show() });
    const box = (label, rows) => element("textarea", { readonly: "", rows, "aria-label": label, onfocus: ({ target }) => target.select() });
    Object.assign(this, { present: tick(), withData: tick(), link: box("The link", 4), snippet: box("The snippet", 2), note: element("p") });
    this.agreement = element("label", {}, this.withData, words.agree);
    this.copy = element("button", { type: "button", class: "primary", "aria-live": "polite", onclick: () => this.toClipboard() });
    this.node = element("div", { id: "share", popover: "", onbeforetoggle: () => this.show() },
      element("label", {}, this.present, words.presenting), this.agreement, this.note, this.link, this.copy,
      element("p", {}, "To put this view in a web page:"), this.snippet);
    this.button = element("button", { type: "button", popovertarget: "share" }, "Share");
  }

  show() {
    const { screen, plan, upToDate } = this.site;
    const links = upToDate ? screen.share : {};
    // Agreeing to share one table never shares the next.
    if (upToDate && this.about !== (this.about = JSON.stringify(links.withData))) this.withData.checked = false;
    this.agreement.hidden = !links.withData;
    const holdsData = this.withData.checked && links.withData?.every(Boolean);
    const [plain, presented] = (holdsData ? links.withData : links.plain) ?? [];
    const address = (query) => (query ? `${this.site.addressOf(screen.page)}?${query}` : "");
    const lacking = links.withData && !holdsData ? `${this.withData.checked ? plan.words.tooLarge : ""} ${plan.words.withoutData}` : "";
    setText(this.note, !upToDate ? "The link will be here when Python has worked out this view." : plain ? lacking : "These settings are too long for a link.");
    this.link.value = address(this.present.checked ? presented : plain);
    const filled = { ADDRESS: address(presented).replaceAll("&", "&amp;"), TITLE: upToDate && plan.pages[screen.page].heading };
    this.snippet.value = presented ? plan.words.iframe.replace(/ADDRESS|TITLE/g, (name) => filled[name]) : "";
    this.copy.disabled = !this.link.value;
    setText(this.copy, "Copy the link");
  }

  async toClipboard() {
    try {
      await navigator.clipboard.writeText(this.link.value);
      setText(this.copy, "Copied");
    } catch {
      // The clipboard needs HTTPS or this machine. Copying a selection does not.
      this.link.select();
      setText(this.copy, document.execCommand("copy") ? "Copied" : "Selected: press Ctrl+C to copy");
    }
  }
}
