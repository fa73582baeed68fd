import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { findChromium } from './chromium.ts'

const run = (command, ...args) => execFileSync(command, args, { stdio: 'inherit' })

if (!findChromium()) {
  console.log('No Chromium found; installing one for the tests')
  const isRootOnDebian =
    process.getuid?.() === 0 && existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release')
  if (isRootOnDebian) {
    run('apt-get', 'update', '-qq')
    run('apt-get', 'install', '-y', '-qq', 'chromium', 'fonts-noto-cjk')
  } else {
    run(process.execPath, 'node_modules/playwright-core/cli.js', 'install', 'chromium')
  }
}
