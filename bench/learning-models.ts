// The two things that can answer reflection in the learning benchmark.
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** Any OpenAI-style chat endpoint. `url` is what comes before /chat/completions. */
export const endpoint =
  ({ url, model, key }) =>
  async ({ messages }) => {
    const response = await fetch(`${url.replace(/\/$/, '')}/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ model, messages: messages.map(({ role, content }) => ({ role, content })) }),
    })
    if (!response.ok) throw new Error(`The endpoint answered ${response.status}: ${await response.text()}`)
    return (await response.json()).choices[0].message.content ?? ''
  }

/**
 * Answers from files in `answers`, each named by a hash of its whole request, so that none can answer a request that
 * has changed. A request with no answer is written to `wanted` under the name that its answer must have.
 */
export function recorded(talk, { answers, wanted }) {
  let calls = 0
  return async ({ messages }) => {
    const request = messages.map(({ role, content }) => `===== ${role} =====\n${content}\n`).join('\n')
    const name = `${talk}-${++calls}-${createHash('sha256').update(request).digest('hex').slice(0, 10)}.txt`
    if (existsSync(join(answers, name))) return readFileSync(join(answers, name), 'utf8')
    mkdirSync(wanted, { recursive: true })
    writeFileSync(join(wanted, name), request)
    throw new Error(`No recording matches the request in ${join(wanted, name)}`)
  }
}
