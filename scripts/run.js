// Behind every npm script. Plain JavaScript without dependencies, since it runs first, on whatever Node the machine has.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = join(dirname(fileURLToPath(import.meta.url)), '..')
const [task, ...rest] = process.argv.slice(2)
const env = { ...process.env }
let node = process.execPath

function run(args, cwd = root) {
  const { status } = spawnSync(node, args, { cwd, env, stdio: 'inherit' })
  if (status !== 0) process.exit(status ?? 1)
}

/** Installs a folder's packages, unless they were installed from this very lock file. */
function install(folder) {
  const cwd = join(root, folder)
  const stamp = join(cwd, 'node_modules/.installed-from')
  const lock = createHash('sha256')
    .update(readFileSync(join(cwd, 'package-lock.json')))
    .digest('hex')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return
  console.log(`Installing packages in ${folder}`)
  run([process.env.npm_execpath, 'ci', '--include=dev', '--no-audit', '--no-fund', '--prefix', cwd], cwd)
  writeFileSync(stamp, lock)
}

/** One Node for everybody: DSH needs 22.19 or later, and the build must come out the same everywhere. */
function useOurNode() {
  install('scripts/node')
  const bin = join(root, 'scripts/node/node_modules/node/bin')
  node = join(bin, process.platform === 'win32' ? 'node.exe' : 'node')
  const path = Object.keys(env).find((name) => name.toUpperCase() === 'PATH')
  env[path] = bin + delimiter + env[path]
}

const tool = (path, ...args) => run([join('node_modules', path), ...args])
const build = () => run(['scripts/build.ts'])

function setUpDsh() {
  install('test/dsh')
  build()
}

const tasks = {
  build,
  start() {
    setUpDsh()
    // Ctrl-C reaches DSH too; wait for it to finish.
    process.on('SIGINT', () => {})
    run(['test/demo/start.ts', ...rest])
  },
  test() {
    setUpDsh()
    install('test/oldest-node')
    run(['test/support/ensure-browser.ts'])
    tool('vitest/vitest.mjs', 'run', ...rest)
  },
  bench() {
    setUpDsh()
    run(['test/support/ensure-browser.ts'])
    run(['bench/index.ts', ...rest])
  },
  check() {
    tool('@biomejs/biome/bin/biome', 'ci', '--error-on-warnings')
    tool('typescript/bin/tsc')
    tool('knip/bin/knip.js')
  },
}

useOurNode()
install('.')
tasks[task]()
