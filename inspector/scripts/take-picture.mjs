// Takes the README's picture, after `npm run build`: node --import tsx inspector/scripts/take-picture.mjs
import { fileURLToPath } from "node:url";
import { launchChromium } from "../../tests/support/chromium.js";
import { serveInspector } from "../../tests/support/inspector.js";
import { debianPackages, run } from "../../tests/support/tools.js";

const path = fileURLToPath(new URL("../../docs/inspector.png", import.meta.url));
const [server, browser] = await Promise.all([serveInspector(), launchChromium()]);
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 1100 } });
  await page.goto(server.url);
  await page.getByRole("button", { name: "Training logs" }).click();
  await page.getByRole("button", { name: "Hyperparameters" }).waitFor();
  await page.getByLabel("Filter tags").fill("train");
  await page.getByLabel("Filter tags").blur();
  await page.locator(".legend li").last().waitFor();
  const { y, height } = await page.locator(".cards").boundingBox();
  await page.screenshot({
    path,
    clip: { x: 0, y: 0, width: 1200, height: y + height + 16 },
  });
} finally {
  await Promise.all([server.close(), browser.close()]);
}
debianPackages("pngquant");
run("pngquant", ["--force", "--strip", "--nofs", "--output", path, path]);
