// The page of `instinct report --html`, in real Chromium. Start it with ./run.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { AWKWARD, crowded, empty, shop } from "./projects.mjs";

const { OUTPUT, CHROMIUM } = process.env;
const { chromium } = createRequire(join(OUTPUT, "package.json"))("playwright-core");

const reports = {};
for (const [lessons, project] of [[0, empty()], [20, shop()], [2000, crowded()]]) {
  reports[lessons] = JSON.parse(project.run("report", "--json", "--html", join(OUTPUT, `${lessons}.html`)));
}
const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/** Runs `check` on a page, which must request nothing and break no rule of its policy. */
async function visit(lessons, options, check) {
  const page = await browser.newPage({ offline: true, ...options });
  page.setDefaultTimeout(15_000);
  const url = pathToFileURL(join(OUTPUT, `${lessons}.html`)).href;
  const trouble = [];
  page.on("request", (request) => request.url() === url || trouble.push(request.url()));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  await page.goto(url);
  await check(page, trouble);
  await page.close();
  assert.deepEqual(trouble, []);
}

/** A column of the rows that can be seen: its values, or else its first words. */
const column = (page, index) =>
  page.locator(`#lessons tbody td:nth-child(${index + 1})`).evaluateAll((cells) =>
    cells
      .filter((cell) => cell.parentElement.checkVisibility())
      .map((cell) => cell.dataset.value ?? cell.firstChild?.textContent ?? ""));

for (const lessons of [0, 20, 2000]) {
  test(`${lessons} lessons fit a desk and a phone, in light and dark`, () =>
    visit(lessons, {}, async (page) => {
      assert.equal(await page.locator("#lessons tbody tr").count(), lessons);
      for (const [colorScheme, ground] of [["light", "rgb(247, 246, 242)"], ["dark", "rgb(20, 23, 26)"]]) {
        await page.emulateMedia({ colorScheme });
        assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), ground);
        for (const width of [1200, 375]) {
          await page.setViewportSize({ width, height: 2400 });
          await page.screenshot({ path: join(OUTPUT, `${lessons}-${colorScheme}-${width}.png`) });
        }
      }
      await page.locator("details").evaluateAll((all) => all.forEach((one) => (one.open = true)));
      for (const width of [320, 375, 700, 1000, 1200]) {
        await page.setViewportSize({ width, height: 800 });
        const spilling = await page.locator("html, .card").evaluateAll((boxes) =>
          boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className));
        assert.deepEqual(spilling, [], `at ${width} px`);
      }
    }));
}

test("lessons stay text, even without the policy", () =>
  visit(2000, { bypassCSP: true }, async (page) => {
    const texts = await page.locator("#lessons td > p").allTextContents();
    for (const text of AWKWARD) assert.ok(texts.includes(text), text);
    assert.equal(await page.locator("img, [onerror], [onfocus]").count(), 0);
    assert.equal(await page.locator("script").count(), 1);
    assert.equal(await page.title(), "<b>&'crowded\": instinct report");
  }));

test("the policy runs no other script", () =>
  visit(0, {}, async (page, trouble) => {
    const refused = page.waitForEvent("console");
    await page.evaluate(() => {
      document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
    });
    await refused;
    assert.match(trouble.pop(), /Content Security Policy/);
    assert.notEqual(await page.title(), "ran");
  }));

test("the bars add up to the report's totals", () =>
  visit(20, {}, async (page) => {
    const { learned, recalled, repeated_corrections, guards, failures_before, failures_after } = reports[20];
    const met = guards.reminded + guards.paused + guards.blocked;
    const totals = [learned, recalled, repeated_corrections, met, failures_before + failures_after];
    assert.ok(totals.every((total) => total > 0), `${totals}`);
    const drawn = await page.locator(".chart").evaluateAll((charts) =>
      charts.map((chart) => [...chart.querySelectorAll("rect")].reduce((sum, bar) => sum + bar.height.baseVal.value, 0)));
    assert.deepEqual(drawn, totals);
  }));

test("it reads without script", () =>
  visit(20, { javaScriptEnabled: false }, async (page) => {
    assert.equal((await column(page, 0)).length, 20);
    assert.equal(await page.locator(":is(input, select, button):visible").count(), 0);
    assert.equal(await page.locator(".spark:visible").count(), 8);
    await page.locator("#lessons summary").first().press("Enter");
    assert.match(await page.locator("#lessons details").first().innerText(), /0\.\d+ on 2026-06-12/);
  }));

for (const width of [1200, 375]) {
  test(`the keyboard alone filters and sorts at ${width} px`, () =>
    visit(20, { viewport: { width, height: 800 } }, async (page) => {
      const press = async (...keys) => {
        for (const key of keys) await page.keyboard.press(key);
      };
      await press("Tab", "Enter", "Tab");
      await page.keyboard.type("NPM never");
      assert.deepEqual(await column(page, 0), ["Use pnpm, never npm"]);
      await page.keyboard.type("zz");
      assert.equal(await page.getByRole("status").innerText(), "No lesson matches.");
      await press("ControlOrMeta+a", "Backspace", "Tab", "i");
      assert.deepEqual(await column(page, 1), Array(8).fill("instinct"));
      await press("Home", "Tab", "o");
      assert.deepEqual(await column(page, 0), ["Run only the tests that a change touches"]);
      await press("Home", "Tab", "Enter");
      assert.equal((await column(page, 0))[0], "Batch inventory lookups by warehouse");
      await press("Space");
      assert.equal((await column(page, 0))[0], "Write commit subjects in the imperative");

      // Rules have no score, and come last either way.
      await press("Tab", "Tab", "Enter");
      const scores = (await column(page, 2)).slice(0, 8).sort((a, b) => b - a);
      assert.deepEqual(await column(page, 2), [...scores, ...Array(12).fill("")]);
      await press("Enter");
      assert.deepEqual(await column(page, 2), [...scores.reverse(), ...Array(12).fill("")]);
      await press("Tab", "Enter");
      const recalls = reports[20].lessons.map((lesson) => lesson.recalled).sort((a, b) => b - a);
      assert.deepEqual((await column(page, 3)).map(Number), recalls);
      assert.equal(await page.locator("[aria-sort=descending]").innerText(), "Recalled");
    }));
}

test("a long table shows its first rows, and filters them all", () =>
  visit(2000, {}, async (page) => {
    assert.equal((await column(page, 0)).length, 100);
    await page.locator("#words").fill("cafe");
    assert.deepEqual(await column(page, 0), [AWKWARD.at(-1)]);
    await page.locator("#words").fill("");
    await page.locator("#more").press("Enter");
    assert.equal((await column(page, 0)).length, 2000);
    assert.equal(await page.evaluate(() => document.activeElement.sectionRowIndex), 100);
  }));

test("a card leads to its lessons in the table", () =>
  visit(20, {}, async (page) => {
    await page.locator("a[data-standing^=earns]").click();
    const earning = reports[20].lessons.filter((lesson) => lesson.marks.includes("earns-its-place"));
    assert.deepEqual(await column(page, 0), earning.map((lesson) => lesson.entry.text));
  }));
