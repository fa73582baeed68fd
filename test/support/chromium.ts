import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']

/** The browser that CHROMIUM names, else one on PATH, else Playwright's own. */
export function findChromium() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)))
  return [process.env.CHROMIUM, ...onPath, chromium.executablePath()].find((path) => path && existsSync(path))
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(), args: ['--disable-quic', '--enable-unsafe-swiftshader'] })
}
