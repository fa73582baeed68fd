import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { delimiter, dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'

export const ROOT = resolve(import.meta.dirname, '../..')
const MODULES = join(ROOT, 'test/dsh/node_modules')
const BIN = join(MODULES, '@deepseek-ai/dsh/lib/bin.js')

/** Telemetry is off, and with a stand-in model nothing that DSH calls is beyond loopback. */
export function dshEnvironment(home, modelUrl) {
  return {
    ...process.env,
    PATH: [dirname(process.execPath), join(MODULES, '.bin'), process.env.PATH].join(delimiter),
    DSH_HOME: home,
    DSH_TELEMETRY_DISABLED: '1',
    ...(modelUrl && { DEEPSEEK_API_KEY: 'stand-in', DEEPSEEK_BASE_URL: modelUrl, DEEPSEEK_SEARCH_BASE_URL: modelUrl }),
  }
}

/** Runs `dsh` to its end and returns what it printed. */
export async function runDsh(args, options) {
  const running = promisify(execFile)(process.execPath, [BIN, ...args], options)
  running.child.stdin.end()
  return (await running).stdout
}

/** Starts `dsh web`, through the `wrapper` command if there is one. */
export function spawnDsh({ env, cwd, port = 0, wrapper = [], node = process.execPath }) {
  const [command, ...args] = [...wrapper, node, BIN, 'web', '--no-open', '--port', String(port)]
  return spawn(command, args, { env, cwd, stdio: ['ignore', 'pipe', 'pipe'] })
}

/** Resolves once DSH has printed its address. */
export async function bootDsh(options) {
  const child = spawnDsh(options)
  const exited = once(child, 'exit')
  let output = ''
  const url = await new Promise((found, failed) => {
    const listen = (chunk) => {
      output += chunk
      const address = /http:\/\/127\.0\.0\.1:\d+/.exec(output)
      if (address) found(address[0])
    }
    child.stdout.on('data', listen)
    child.stderr.on('data', listen)
    exited.then(() => failed(new Error(`DSH did not boot:\n${output}`)))
  })
  return {
    url,
    child,
    exited,
    output: () => output,
    async stop(signal = 'SIGTERM') {
      child.kill(signal)
      await exited
    },
  }
}

/** Calls DSH's own API, as its page does. */
export async function callDsh(url, method, payload) {
  const response = await fetch(`${url}/api/${method}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ type: 'client-request', rpcId: crypto.randomUUID(), method, payload }),
  })
  const { result } = await response.json()
  if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
  return result.value
}
