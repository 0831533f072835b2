// Playwright drives only its own build of Firefox, so Debian's is driven by Puppeteer.
import { launch } from "puppeteer-core";
import { firefoxPath } from "./tools.js";

export const launchFirefox = () => launch({ browser: "firefox", executablePath: firefoxPath(), timeout: 120_000 });
