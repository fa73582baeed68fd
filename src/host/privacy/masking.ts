import { homedir } from 'node:os'
import { answerRules } from '../../core/privacy/labelled.ts'
import { ownPatterns } from '../../core/privacy/own.ts'
import { asksToKeep, nameRules, personalRules } from '../../core/privacy/personal.ts'
import { echoReach, echoRule, type Find, findAll, redact } from '../../core/privacy/redact.ts'
import { type Rule, type RuleName, ruleLabels } from '../../core/privacy/rules.ts'
import { SECRETS } from '../../core/privacy/secrets.ts'
import { explain, Refusal } from '../../core/refusal.ts'
import { HOUR } from '../../core/time.ts'
import { vetPattern, withPattern } from '../../formats/time-limit.ts'
import { Part, type Uses } from '../base.ts'
import type { Exchange } from '../dsh-port.ts'

/** A card's text keeps its names, which are not a third party's. A memory keeps the details that the user asks it to. */
export type Strictness = 'secrets' | 'all-unless-asked' | 'all-but-names' | 'all'

/** The turn that a text belongs to: its card, the user's words, and the exchange before them. */
export interface Occasion {
  card?: string
  user?: string
  before?: Exchange
}

const PERSONAL = personalRules(homedir())
const ECHOES = { kept: 50, for: 6 * HOUR }
const AUDIT = { kept: 1000, shown: 200 }

const findOwn = (text: string, sources: string[]): Find[] =>
  sources
    .filter(Boolean)
    .flatMap(ownPatterns)
    .flatMap((pattern) => withPattern(pattern, () => findAll(text, [{ name: 'own', pattern }])))

/** A text as it may be stored, and the rules that fired, in the user's language. */
export interface Masked {
  text: string
  masked: string[]
}

type Needs = Uses<'store' | 'preferences' | 'cards' | 'problems'>

/** Keeps secrets and personal details out of whatever is stored or sent for reflection. */
export class Masking extends Part<Needs> {
  /** Secrets seen lately, by card and value. They are never written anywhere. */
  readonly #echoes = new Map<string, { rules: Rule[]; card?: string; at: number }>()

  constructor(needs: Needs) {
    super(needs)
    needs.store.onChange(
      (changed) => changed.some(({ kind }) => kind === 'settings') && needs.problems.delete('masking'),
    )
  }

  /** Throws if one of the user's patterns can't be run, so that nothing gets past it unmasked. */
  mask(text: string, strictness: Strictness, occasion: Occasion = {}): Masked {
    const said = this.overhear(occasion)
    const isUsers = text === occasion.user
    const secrets = isUsers ? said : this.#listenFor(findAll(text, SECRETS), occasion.card)
    // Whatever answers the user may repeat even a password that is an ordinary word.
    const repeats = isUsers ? [] : findAll(text, said.slice(-ECHOES.kept).flatMap(echoRule))
    const result = this.#redact(text, secrets.concat(repeats), strictness, occasion)
    if (result.fired.length > 0) this.#audit(result.fired)
    return { text: result.text, masked: this.#labels(result.fired) }
  }

  /** Notes the secrets in the user's words, stored or not, so that they are masked if they come back. */
  overhear({ card, user = '', before }: Occasion): Find[] {
    return this.#listenFor(findAll(user, [...SECRETS, ...answerRules(before?.assistant ?? '')]), card)
  }

  /** For text that is stored already and only being shown to the model: the audit list has nothing new to say. */
  forModel(text: string, card: string): string {
    return this.#redact(text, this.#listenFor(findAll(text, SECRETS), card), 'all', { card }).text
  }

  /** What the panel's trial box shows. */
  preview(text: string): Masked {
    const result = this.#redact(text, findAll(text, SECRETS), 'all', {})
    return { text: result.text, masked: this.#labels(result.fired) }
  }

  /** Refuses a pattern that is malformed, or runs away. */
  vet(entry: string): void {
    for (const pattern of ownPatterns(entry)) vetPattern(pattern, 2000)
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

  #redact(text: string, secrets: Find[], strictness: Strictness, occasion: Occasion): ReturnType<typeof redact> {
    for (const [key, { at }] of this.#echoes) if (Date.now() - at > ECHOES.for) this.#echoes.delete(key)
    const echoes = [...this.#echoes.values()].flatMap(({ rules, card }) =>
      card && card !== occasion.card ? [] : rules,
    )
    const more = strictness === 'secrets' ? [] : this.#findOptional(text, strictness, occasion)
    return redact(text, secrets.concat(findAll(text, echoes), more), this.needs.preferences.t)
  }

  #findOptional(text: string, strictness: Strictness, { user = '', before }: Occasion): Find[] {
    const { preferences, cards, problems } = this.needs
    const { settings } = preferences
    const ourNames = (): string[] => cards.live().flatMap((card) => [card.name, card.nickname, card.userName])
    const names = settings.maskNames && strictness !== 'all-but-names' ? nameRules(ourNames()) : []
    const isAsked = strictness === 'all-unless-asked' && [user, before?.user ?? ''].some(asksToKeep)
    const rules = isAsked ? [] : [...(settings.maskPersonal ? PERSONAL : []), ...names]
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

  #listenFor(secrets: Find[], card: string | undefined): Find[] {
    for (const secret of secrets.slice(-ECHOES.kept)) {
      const reach = echoReach(secret.value)
      if (reach === 'turn' || (reach === 'card' && !card)) continue
      const key = `${card} ${secret.value}`
      this.#echoes.delete(key)
      this.#echoes.set(key, { rules: echoRule(secret), card: reach === 'card' ? card : undefined, at: Date.now() })
    }
    for (const key of [...this.#echoes.keys()].slice(0, -ECHOES.kept)) this.#echoes.delete(key)
    return secrets
  }

  #audit(fired: RuleName[]): void {
    const { db } = this.needs.store
    db.transaction(() => {
      for (const rule of fired) db.run('INSERT INTO maskings VALUES (NULL, ?, ?)', Date.now(), rule)
      db.run('DELETE FROM maskings WHERE id <= (SELECT max(id) FROM maskings) - ?', AUDIT.kept)
    })
  }
}
