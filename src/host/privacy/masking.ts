import { homedir } from 'node:os'
import { compilePattern } from '../../core/lore/patterns.ts'
import { nameRules, personalRules } from '../../core/privacy/personal.ts'
import { echoRule, type Find, findAll, redact } from '../../core/privacy/redact.ts'
import { type Rule, type RuleName, ruleLabels } from '../../core/privacy/rules.ts'
import { SECRETS } from '../../core/privacy/secrets.ts'
import { explain, Refusal } from '../../core/refusal.ts'
import { HOUR } from '../../core/time.ts'
import { vetPattern, withPattern } from '../../formats/time-limit.ts'
import { Part, type Uses } from '../base.ts'

/** A character's own name and story are not a third party's, so a card's text keeps its names. */
export type Strictness = 'secrets' | 'all-but-names' | 'all'

const PERSONAL = personalRules(homedir())
const ECHOES = { kept: 50, for: 6 * HOUR }
const AUDIT = { kept: 1000, shown: 200 }

const ownPattern = (source: string): RegExp => compilePattern(source, /\\[pPu]\{/.test(source) ? 'giu' : 'gi')

const findOwn = (text: string, sources: string[]): Find[] =>
  sources
    .filter(Boolean)
    .map(ownPattern)
    .flatMap((pattern) => withPattern(pattern, () => findAll(text, [{ name: 'own', pattern }])))

/** A text as it may be stored, and the rules that fired, in the user's language. */
export interface Masked {
  text: string
  masked: string[]
}

type Needs = Uses<'store' | 'preferences' | 'cards' | 'problems'>

/** Keeps secrets and personal details out of whatever is stored or sent for reflection. */
export class Masking extends Part<Needs> {
  /** Secrets seen lately, by value. They are never written anywhere. */
  readonly #echoes = new Map<string, { rule: Rule; at: number }>()

  constructor(needs: Needs) {
    super(needs)
    needs.store.onChange(
      (changed) => changed.some(({ kind }) => kind === 'settings') && needs.problems.delete('masking'),
    )
  }

  /** Throws if one of the user's patterns can't be run, so that nothing gets past it unmasked. */
  mask(text: string, strictness: Strictness): Masked {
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
  preview(text: string): Masked {
    const result = this.#redact(text, 'all')
    return { text: result.text, masked: this.#labels(result.fired) }
  }

  /** Refuses a pattern that is malformed, or runs away. */
  vet(source: string): void {
    vetPattern(ownPattern(source), 2000)
  }

  audit(): { at: number; rule: string }[] {
    return this.needs.store.db
      .all<{ at: number; rule: RuleName }>('SELECT at, rule FROM maskings ORDER BY id DESC LIMIT ?', AUDIT.shown)
      .map(({ at, rule }) => ({ at, rule: this.#labels([rule]).join() }))
  }

  #labels(rules: RuleName[]): string[] {
    const { t } = this.needs.preferences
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
    return redact(text, secrets.concat(findAll(text, echoes), more), this.needs.preferences.t)
  }

  #findOptional(text: string, strictness: Strictness): Find[] {
    const { preferences, cards, problems } = this.needs
    const { settings } = preferences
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
    const { db } = this.needs.store
    db.transaction(() => {
      for (const rule of fired) db.run('INSERT INTO maskings VALUES (NULL, ?, ?)', Date.now(), rule)
      db.run('DELETE FROM maskings WHERE id <= (SELECT max(id) FROM maskings) - ?', AUDIT.kept)
    })
  }
}
