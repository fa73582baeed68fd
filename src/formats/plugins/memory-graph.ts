import { derivedId } from '../../core/ids.ts'
import { LIMITS } from '../../core/limits.ts'
import type { Draft } from '../../core/records/schema.ts'
import { iso } from '../../core/time.ts'
import { tooNew } from '../bytes.ts'
import { type Collector, type Folder, pathsIn, textIn } from '../collector.ts'
import { asObject, asText, asTexts, type Loose, lookUp } from '../loose.ts'
import { baseName, titleOf } from '../paths.ts'
import { frontMatter } from './markdown.ts'

const KINDS: Record<string, Partial<Draft<'memory'>>> = {
  decision: { type: 'decision', chapter: 'works', importance: 4 },
  fact: { type: 'fact', chapter: 'you' },
  open_question: { type: 'question', chapter: 'works' },
  preference: { type: 'preference', chapter: 'you', importance: 4 },
  note: { type: 'fact', chapter: 'works' },
}
const CONFIDENCE = { user_stated: 1, verified: 1, inferred: 0.6 }

interface Page {
  key: string
  fields: Loose
  body: string
}

function readPages(out: Collector, folder: Folder, pattern: RegExp): Page[] {
  return pathsIn(folder, pattern).flatMap((path) => {
    const lines = textIn(folder, path).trim().split('\n')
    const end = lines.findIndex((line, i) => i > 0 && line.trim() === '---')
    if (lines[0]?.trim() !== '---' || end < 0) {
      out.skip(path, 'tornFrontMatter')
      return []
    }
    const body = `\n${lines.slice(end + 1).join('\n')}`
      .replace(/(?:\n---\s*)?<!-- dsh-memory-graph[^<>]*>/g, '')
      .replace(/<!-- 已撤回(?:(?!<!--)[\s\S])*?-->/g, '')
    return { key: titleOf(path), fields: frontMatter(lines.slice(1, end)), body: body.trim() }
  })
}

/** Returns the ids of each episode's messages, by the `file#index` that cards cite. */
function readEpisodes(out: Collector, folder: Folder, card: string): Map<string, string[]> {
  const episodes = new Map<string, string[]>()
  for (const path of pathsIn(folder, /^episodes\/[^/]+\.jsonl$/)) {
    for (const [index, [row]] of [...out.rowsIn(folder, path)].entries()) {
      const at = out.instant(row.t) ?? out.instant(baseName(path))
      const shared = { at, thread: asText(row.session) || titleOf(path), project: asText(row.project) }
      const ids = ['user', 'assistant'].flatMap((speaker, side) => {
        const text = asText(row[speaker])
        const message: Draft<'message'> = { kind: 'message', ...shared, speaker, text, order: 2 * index + side }
        return text ? out.addTo(card, [shared.thread, at ?? '', speaker, text], message) : []
      })
      episodes.set(`${baseName(path)}#${index}`, ids)
    }
  }
  return episodes
}

const keyOf = (page: Page): string => asText(page.fields.id) || page.key
const statusOf = (page: Page): string => asText(page.fields.status).toLowerCase() || 'active'

/** For each card, those that it replaced; either end may hold the link. */
function predecessorsOf(pages: Page[]): Map<string, Set<string>> {
  const links = new Map(pages.map((page) => [keyOf(page), new Set(asTexts(page.fields.supersedes))]))
  for (const page of pages) links.get(asText(page.fields.superseded_by))?.add(keyOf(page))
  for (const [key, olds] of links) for (const old of olds) if (old === key || !links.has(old)) olds.delete(old)
  return links
}

/** Active cards and the chains behind them. A superseded card that nothing live replaces would pass for current. */
function liveKeys(pages: Page[], predecessors: Map<string, Set<string>>): Set<string> {
  const withStatus = (status: string): Set<string> =>
    new Set(pages.filter((page) => statusOf(page) === status).map(keyOf))
  const [live, superseded] = [withStatus('active'), withStatus('superseded')]
  for (const key of live) for (const old of predecessors.get(key) ?? []) if (superseded.has(old)) live.add(old)
  return live
}

export function readMemoryGraph(out: Collector, folder: Folder, name: string): void {
  const vault = out.objectIn(folder, 'vault.json')
  const version = Number(asText(vault.schema).split('/')[1])
  if (version > 1) throw tooNew(name, version)
  const pages = readPages(out, folder, /^cards\/.+\.md$/)
  const entities = new Map(readPages(out, folder, /^entities\/.+\.md$/).map(({ key, fields }) => [key, fields]))
  const card = derivedId('memory-graph', asText(vault.created) || (pages[0]?.key ?? ''))
  out.bundle.missingCards.push({ id: card, name: out.t('记忆图谱', 'Memory graph') })

  const episodes = readEpisodes(out, folder, card)
  const predecessors = predecessorsOf(pages)
  const live = liveKeys(pages, predecessors)
  const cited = (page: Page): string[] => asTexts(asObject(page.fields.source).episodes)
  const citedByLive = new Set(pages.filter((page) => live.has(keyOf(page))).flatMap(cited))

  for (const page of pages) {
    const { fields, body } = page
    const [key, title, slugs] = [keyOf(page), asText(fields.title), asTexts(fields.entities)]
    const text = body.startsWith(title) ? body : `${title}\n${body}`.trim()
    if (!text) {
      out.skip(key, 'empty')
      continue
    }
    const at = out.instant(fields.created) ?? out.instant(fields.valid_from)
    const isLive = live.has(key) && statusOf(page) !== 'retracted'
    const aliases = asTexts(slugs.flatMap((slug) => entities.get(slug)?.aliases))
    out.addTo(card, [key], {
      ...lookUp(KINDS, fields.kind),
      kind: 'memory',
      at,
      text,
      tags: asTexts(fields.tags),
      entities: asTexts(slugs.map((slug) => asText(entities.get(slug)?.name) || slug)),
      cue: aliases.join(' '),
      project: asText(fields.project),
      confidence: lookUp(CONFIDENCE, fields.confidence),
      supersedes: [...(predecessors.get(key) ?? [])].map((old) => derivedId(card, old)),
      // A forgotten memory silences its sources, and a batch of episodes is cited by every card drawn from it.
      sources: cited(page)
        .filter((episode) => isLive || !citedByLive.has(episode))
        .flatMap((episode) => episodes.get(episode) ?? [])
        .slice(0, LIMITS.list),
      by: 'model',
      deleted: isLive ? undefined : (out.instant(fields.valid_to) ?? at ?? iso(0)),
    })
  }
}
