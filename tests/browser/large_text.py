"""Checks a page that may scroll, in large text and sideways."""

from tests.browser.phone import enlarge_text

_FAULTS = """() => {
  const faults = [];
  const texts = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode, parent = node.parentElement;
    if (!parent.checkVisibility()) continue;
    const frame = parent.closest('a, button, .name-box, main').getBoundingClientRect();
    for (const word of node.data.matchAll(/[\\w,]+/g)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const box = range.getBoundingClientRect();
      if (word[0].length < 12 && range.getClientRects().length > 1) faults.push(`broken: ${word[0]}`);
      if (box.right > frame.right + 1 || box.bottom > frame.bottom + 2) faults.push(`cut: ${word[0]}`);
    }
  }
  for (const control of document.querySelectorAll('a, button:not(.unseen), input, summary')) {
    if (!control.checkVisibility()) continue;
    control.scrollIntoView({block: 'center'});
    const {x, y, width, height} = control.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!control.contains(hit)) faults.push(`covered: ${control.outerHTML.slice(0, 80)}`);
  }
  scrollTo(0, 0);
  if (document.documentElement.scrollWidth > innerWidth) faults.push('too wide');
  return faults;
}"""


def wait_for_shield(page):
    """Waits out the moment in which a new page ignores taps."""
    page.evaluate("Promise.all(document.getAnimations().map(it => it.finished)).then(() => true)")


def assert_holds_in_large_text(page):
    """No control is covered, no text is cut, and no short word or figure is broken."""
    wait_for_shield(page)
    size = page.viewport_size
    for width, height in ((375, 553), (667, 331)):
        page.set_viewport_size({"width": width, "height": height})
        for times in (2, 1):
            enlarge_text(page, times)
            assert page.evaluate(_FAULTS) == [], f"{page.url} at {width} px and {times}00%"
    page.set_viewport_size(size)
