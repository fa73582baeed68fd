import { withdraw } from '../../core/memory/forgetting.ts'
import { isTrashed } from '../../core/memory/state.ts'
import type { Rec } from '../../core/records/schema.ts'
import { explain } from '../../core/refusal.ts'
import { HOUR, iso } from '../../core/time.ts'
import type { Uses } from '../base.ts'
import { pace } from '../jobs/pace.ts'
import type { Backlog } from '../learning/backlog.ts'
import type { Reflector } from '../learning/reflector.ts'
import type { Vault } from '../vault/vault.ts'

export interface Needs extends Uses<'store' | 'preferences' | 'problems' | 'dsh'> {
  backlog: Backlog
  reflector: Reflector
  vault: Vault
}

interface Finding {
  title: string
  ok: boolean
  detail: string
  repair?: { label: string; run: () => unknown }
}

function store({ store: { db, count }, preferences: { t, language } }: Needs): Finding {
  const title = t('数据库', 'Store')
  const verdict = db.one<{ quick_check: string }>('PRAGMA quick_check(1)')?.quick_check
  if (verdict !== 'ok') {
    const detail = t(
      `数据库文件有损坏（${verdict}）。请先导出，再退出 DSH，把 keepsake.db 移到别处，然后从备份恢复。`,
      `The file is damaged (${verdict}). Export first, quit DSH, move keepsake.db elsewhere, then restore a backup.`,
    )
    return { title, ok: false, detail }
  }
  if (db.problem) {
    const repair = { label: t('再试着写一次', 'Try writing again'), run: () => db.setState('checked', Date.now()) }
    return { title, ok: false, detail: explain(db.problem, language), repair }
  }
  return { title, ok: true, detail: t(`完好，共 ${count} 条记录。`, `Sound. Records: ${count}.`) }
}

function pictures({ store, preferences: { t } }: Needs): Finding {
  const bare = store
    .missingPictures()
    .flatMap((picture) => store.naming(picture))
    .filter((record) => !isTrashed(record))
  const names = bare.slice(0, 5).map((record) => record.name)
  const run = (): void => {
    for (const record of bare) store.update(record, record.kind === 'card' ? { picture: null } : withdraw(Date.now()))
  }
  return {
    title: t('图片', 'Pictures'),
    ok: bare.length === 0,
    detail: bare.length
      ? t(
          `缺 ${bare.length} 张，比如：${names.join('、')}。如果别的浏览器里还有，在那里打开念念就会自动补回。`,
          `Missing: ${bare.length}, such as ${names.join(', ')}. If another browser has them, opening Keepsake there brings them back.`,
        )
      : t('头像和表情包都在。', 'Every avatar and sticker is there.'),
    repair: { label: t('清除这些头像，表情包移到回收站', 'Clear those avatars and trash those stickers'), run },
  }
}

async function links({ store, preferences: { t } }: Needs): Promise<Finding> {
  const exists = (id: string): boolean => store.get(id) !== undefined
  // What the model notes in the middle of a turn cites a message that is stored when the turn ends.
  const lately = iso(Date.now() - HOUR)
  const broken: (Rec<'memory'> | Rec<'diary'>)[] = []
  for (const card of store.cards()) {
    for (const record of store.each(card.id, ['memory', 'diary'])) {
      await pace()
      const targets = record.kind === 'memory' ? [...record.sources, ...record.supersedes] : record.sources
      if (!(record.by === 'model' && record.at > lately) && !targets.every(exists)) broken.push(record)
    }
  }
  const run = async (): Promise<void> => {
    for (const record of broken) {
      await pace()
      await store.db.writable()
      const sources = record.sources.filter(exists)
      store.update(
        record,
        record.kind === 'memory' ? { sources, supersedes: record.supersedes.filter(exists) } : { sources },
      )
    }
  }
  return {
    title: t('出处和关联', 'Links'),
    ok: broken.length === 0,
    detail: broken.length
      ? t(
          `有 ${broken.length} 条记忆或日记指向不存在的记录，内容本身没有问题。`,
          `Memories or diary entries that point to something that isn't there: ${broken.length}. Their text is fine.`,
        )
      : t('都对得上。', 'Every link leads somewhere.'),
    repair: { label: t('去掉失效的关联', 'Remove the dead links'), run },
  }
}

function backlog({ preferences: { t }, backlog, reflector }: Needs): Finding {
  const { waiting, failing, setAside } = backlog.count()
  const stuck = failing + setAside
  const calm = waiting
    ? t(`还有 ${waiting} 段聊天在排队。`, `Waiting their turn: ${waiting}.`)
    : t('没有积压。', 'Nothing is waiting.')
  return {
    title: t('待整理的聊天', 'Backlog'),
    ok: stuck === 0,
    detail: stuck
      ? t(`有 ${stuck} 段聊天没能整理成功。`, `Stretches of talk that failed to be reflected on: ${stuck}.`)
      : calm,
    repair: { label: t('现在重试', 'Try again now'), run: () => reflector.retry() },
  }
}

async function vault({ preferences: { t, language }, problems, vault }: Needs): Promise<Finding> {
  await vault.settle()
  const title = t('Markdown 文件夹', 'Markdown vault')
  const repair = { label: t('重新写出', 'Write them again'), run: () => vault.writeMissing() }
  if (problems.has('vault')) return { title, ok: false, detail: explain(problems.get('vault'), language), repair }
  const { missing, taken } = await vault.survey()
  if (missing.length > 0)
    return { title, ok: false, detail: t(`少了 ${missing.length} 页。`, `Pages missing: ${missing.length}.`), repair }
  const detail = taken[0]
    ? t(
        `${taken[0]} 不是念念写的，所以没有动它。给它改个名字，这一页才写得出来。`,
        `${taken[0]} is not Keepsake's, so it was left alone. Rename it to make room for that page.`,
      )
    : t('每一页都在。', 'Every page is there.')
  return { title, ok: taken.length === 0, detail }
}

async function features({ dsh, preferences: { t } }: Needs): Promise<Finding> {
  const uses: Record<string, string> = {
    webServer: t('面板', 'the panel'),
    commands: t('/persona 命令', 'the /persona command'),
    llm: t('后台整理', 'reflection'),
    agents: t('对话开关', 'conversation switches'),
    agentDefaultModel: t('默认模型', 'the default model'),
    sessionQuery: t('读旧对话', 'reading old conversations'),
    loader: t('发现其他记忆插件', 'noticing other memory plugins'),
  }
  const all = Object.entries(await dsh.features())
  const absent = all.filter(([, isFound]) => !isFound)
  const named = (absent.length > 0 ? absent : all).map(([name]) => uses[name] ?? name).join(t('、', ', '))
  return {
    title: t('DSH 的功能', "DSH's features"),
    ok: absent.length === 0,
    detail: absent.length
      ? t(
          `这个版本的 DSH 缺少 ${absent.map(([name]) => name).join('、')}，所以用不了：${named}。`,
          `This DSH lacks ${absent.map(([name]) => name).join(', ')}, so these don't work: ${named}.`,
        )
      : t(`都找到了：${named}。`, `All found: ${named}.`),
  }
}

export const CHECKS = { store, pictures, links, backlog, vault, features }
