import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

const contentOf = (message) =>
  typeof message.content === 'string'
    ? message.content
    : (message.content ?? []).map((part) => part.text ?? '').join('')

/** A request as the model received it, with the parts that tests ask about. */
function describe(body) {
  const messages = body.messages.map((message) => ({ ...message, content: contentOf(message) }))
  const system = messages.find((message) => message.role === 'system')?.content ?? ''
  const fresh = messages
    .slice(messages.findLastIndex((message) => message.role === 'assistant') + 1)
    .filter((message) => message.role !== 'system')
  const isCompaction = /compact|checkpoint/i.test(messages.at(-1).content) && messages.at(-1).content.length > 600
  const isTitle = !body.tools && /\btitle\b/i.test(system.slice(0, 200))
  const isCues = system.includes('{"cues":')
  return {
    body,
    messages,
    system,
    /** `background` is any other call without tools, such as reflection. */
    purpose: isCompaction ? 'compaction' : body.tools ? 'chat' : isTitle ? 'title' : isCues ? 'cues' : 'background',
    /** Everything in the request, as one text. */
    text: messages.map((message) => message.content).join('\n'),
    /** What was added since the model last spoke. */
    fresh: fresh.map((message) => message.content).join('\n'),
    toolNames: (body.tools ?? []).map((tool) => tool.function.name),
    toolResults: fresh.filter((message) => message.role === 'tool').map((message) => message.content),
  }
}

function stream(response, reply) {
  const send = (delta, finish_reason = null, extra = {}) =>
    response.write(
      `data: ${JSON.stringify({ id: 'scripted', choices: [{ index: 0, delta, finish_reason }], ...extra })}\n\n`,
    )
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  if (reply.reasoning) send({ role: 'assistant', reasoning_content: reply.reasoning })
  if (reply.text) send({ role: 'assistant', content: reply.text })
  const calls = (reply.calls ?? []).map(([name, args], index) => ({
    index,
    id: `call_${crypto.randomUUID()}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  }))
  if (calls.length > 0) send({ role: 'assistant', tool_calls: calls })
  send({}, calls.length > 0 ? 'tool_calls' : (reply.finish ?? 'stop'), {
    usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
  })
  response.end('data: [DONE]\n\n')
}

/**
 * The scripted stand-in for the model, on loopback. `script[purpose]` takes a request and returns, or promises,
 * a text or `{ text, reasoning, calls: [[tool, args]], finish, status }`. Replies in `queue` answer chat requests first.
 */
export async function startModel() {
  const model = {
    requests: [],
    queue: [],
    script: {
      chat: () => 'OK.',
      title: () => 'Chat',
      compaction: () => 'They chatted.',
      cues: () => '{}',
      background: () => '{}',
    },
    url: '',
    of: (purpose) => model.requests.filter((request) => request.purpose === purpose),
    stop() {
      server.closeAllConnections()
      server.close()
    },
  }
  const server = createServer(async (incoming, response) => {
    const body = await json(incoming).catch(() => undefined)
    if (!body?.messages) return response.writeHead(404).end()
    const request = describe(body)
    model.requests.push(request)
    const scripted =
      (request.purpose === 'chat' && model.queue.shift()) || (await model.script[request.purpose](request))
    const reply = typeof scripted === 'string' ? { text: scripted } : scripted
    if (!reply.status) return stream(response, reply)
    response
      .writeHead(reply.status, { 'content-type': 'application/json' })
      .end('{"error":{"message":"scripted failure"}}')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  model.url = `http://127.0.0.1:${server.address().port}`
  return model
}
