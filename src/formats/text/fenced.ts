// A card or lorebook as a model writes it: in a code fence, with talk around it, and not always as valid JSON.
import { jsonrepair } from 'jsonrepair'
import { cutShort, damaged } from '../bytes.ts'

interface Found {
  json: unknown
  wasRepaired: boolean
}

const SIGNS = /"(?:spec|first_mes|char_name|personality|description|entries)"\s*:/
const FENCE = /^\s*(?:```|~~~)/
const LONGEST_REPAIRED = 200_000

function parse(source: string, name: string): Found {
  try {
    return { json: JSON.parse(source), wasRepaired: false }
  } catch (error) {
    try {
      if (source.length > LONGEST_REPAIRED) throw error
      return { json: JSON.parse(jsonrepair(source)), wasRepaired: true }
    } catch {
      throw damaged(name, (error as Error).message.slice(0, 200))
    }
  }
}

/** Text that was selected on a web page has lost its fence, so the braces decide where an object is. */
export function objectsIn(text: string, name: string): Found[] {
  const found: Found[] = []
  let [source, depth] = ['', 0]
  for (const line of [...text.split('\n'), '```']) {
    if (!source && !/^\s*\{(?!\{)/.test(line)) continue
    const isCut = FENCE.test(line)
    source += `${line.replace(/```\s*$/, '')}\n`
    const marks = line.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?/g, '')
    depth += marks.split('{').length - marks.split('}').length
    if (depth > 0 && !isCut) continue
    if (SIGNS.test(source)) {
      // A repair would close it wherever it broke off, and hide the loss.
      if (isCut) throw cutShort(name)
      found.push(parse(source, name))
    }
    source = ''
    depth = 0
  }
  return found
}
