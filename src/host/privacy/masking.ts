import { homedir } from 'node:os'
import { checkPattern } from '../../core/lore/patterns.ts'
import { nameRules, personalRules } from '../../core/privacy/personal.ts'
import { echoRule, type Find, findAll, redact } from '../../core/privacy/redact.ts'
import { type Rule, type RuleName, ruleLabels } from '../../core/privacy/rules.ts'
import { SECRETS } from '../../core/privacy/secrets.ts'
import { explain, Refusal } from '../../core/refusal.ts'
import { HOUR } from '../../core/time.ts'
import type { Host } from '../host.ts'
import { withTimeLimit } from '../jobs/time-limit.ts'
import type { AuditReply, TryReply } from '../learning/contract.ts'

/** A character's own name and story are not a third party's, so a card's text keeps its names. */
export type Strictness = 'secrets' | 'all-but-names' | 'all'

const PERSONAL = personalRules(homedir())
const PATTERN_TIME = 500
const ECHOES = { kept: 50, for: 6 * HOUR }
const AUDIT = { kept: 1000, shown: 200 }

function findOwn(text: string, sources: string[]): Find[] {
  return sources.filter(Boolean).flatMap((source) => {
    const pattern = checkPattern(source, /\\[pPu]\{/.test(source) ? 'giu' : 'gi')
    try {
      return withTimeLimit(() => findAll(text, [{ name: 'own', pattern }]), PATTERN_TIME)
    } catch {
      throw new Refusal(
        'too-large',
        `遮盖规则 /${source}/ 匹配起来太慢，请改简单一些`,
        `The pattern /${source}/ is too slow; please simplify it`,
      )
    }
  })
}

/** Keeps secrets and personal details out of whatever is stored or sent for reflection. */
export class Masking {
  readonly #host: Host
  /** Secrets seen lately, by value. They are never written anywhere. */
  readonly #echoes = new Map<string, { rule: Rule; at: number }>()

  constructor(host: Host) {
    this.#host = host
  }

  /** Throws if one of the user's patterns can't be run, so that nothing gets past it unmasked. */
  mask(text: string, strictness: Strictness): { text: string; masked: string[] } {
    const result = this.#redact(text, strictness, (secrets) => this.#listenFor(secrets))
    if (result.fired.length > 0) this.#audit(result.fired)
    return { text: result.text, masked: this.#labels(result.fired) }
  }

  /** Notes the secrets in a text that is not being stored, so that they are masked if they come back. */
  overhear(text: string): void {
    this.#listenFor(findAll(text, SECRETS))
  }

  /** For text that is stored already and only being shown to the model: the audit list has nothing new to say. */
  forModel(text: string): string {
    return this.#redact(text, 'all', (secrets) => this.#listenFor(secrets)).text
  }

  /** What the panel's trial box shows. */
  preview(text: string): TryReply {
    const result = this.#redact(text, 'all')
    return { text: result.text, masked: this.#labels(result.fired) }
  }

  /** Refuses a pattern that is malformed, or slow on long runs of the characters that it is made of. */
  vet(source: string): void {
    const runs = [...new Set([...'a1 中', ...source])].slice(0, 40).map((char) => char.repeat(2000))
    findOwn(runs.join('\n'), [source])
  }

  audit(): AuditReply {
    const { db, t } = this.#host
    return db
      .all<{ at: number; rule: RuleName }>('SELECT at, rule FROM maskings ORDER BY id DESC LIMIT ?', AUDIT.shown)
      .map(({ at, rule }) => ({ at, rule: this.#labels([rule])[0] ?? t('未知', 'unknown') }))
  }

  #labels(rules: RuleName[]): string[] {
    const { t } = this.#host
    const labels = {
      ...ruleLabels(t),
      name: t('别人的名字', "someone's name"),
      own: t('自定义规则', 'your own pattern'),
    }
    return rules.map((rule) => labels[rule])
  }

  #redact(text: string, strictness: Strictness, onSecrets?: (secrets: Find[]) => void): ReturnType<typeof redact> {
    const secrets = findAll(text, SECRETS)
    onSecrets?.(secrets)
    for (const [value, { at }] of this.#echoes) if (Date.now() - at > ECHOES.for) this.#echoes.delete(value)
    const echoes = [...this.#echoes.values()].map(({ rule }) => rule)
    const more = strictness === 'secrets' ? [] : this.#findOptional(text, strictness)
    return redact(text, secrets.concat(findAll(text, echoes), more), this.#host.t)
  }

  #findOptional(text: string, strictness: Strictness): Find[] {
    const { settings, cards, problems } = this.#host
    const ourNames = (): string[] => cards.live().flatMap((card) => [card.name, card.nickname, card.userName])
    const names = settings.maskNames && strictness === 'all' ? nameRules(ourNames()) : []
    const rules = [...(settings.maskPersonal ? PERSONAL : []), ...names]
    try {
      return findAll(text, rules).concat(findOwn(text, settings.maskPatterns))
    } catch (error) {
      const refusal = new Refusal(
        'unavailable',
        `有一条自定义遮盖规则用不了，为了不泄露隐私，这段内容没有保存。${explain(error, 'zh')}`,
        `One of your masking patterns can't be run, so the text was not kept. ${explain(error, 'en')}`,
      )
      problems.set('masking', refusal)
      throw refusal
    }
  }

  #listenFor(secrets: Find[]): void {
    for (const secret of secrets.slice(-ECHOES.kept)) {
      const rule = echoRule(secret)
      this.#echoes.delete(secret.value)
      if (rule) this.#echoes.set(secret.value, { rule, at: Date.now() })
    }
    for (const value of [...this.#echoes.keys()].slice(0, -ECHOES.kept)) this.#echoes.delete(value)
  }

  #audit(fired: RuleName[]): void {
    const { db } = this.#host
    db.transaction(() => {
      for (const rule of fired) db.run('INSERT INTO maskings VALUES (NULL, ?, ?)', Date.now(), rule)
      db.run('DELETE FROM maskings WHERE id <= (SELECT max(id) FROM maskings) - ?', AUDIT.kept)
    })
  }
}
