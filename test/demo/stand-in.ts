// What the scripted model says under `npm start`. It understands nothing: it shows what reached it.

const REMEMBER = /^(?:请?记住|remember(?: that)?)[:：,，\s]*(.+)/is
const STICKER = /表情|sticker/i

function chat({ messages, system, fresh, toolNames, toolResults }) {
  const typed =
    messages
      .slice(messages.findLastIndex((message) => message.role === 'assistant') + 1)
      .find((message) => message.role === 'user')?.content ?? ''
  const isChinese = /\p{sc=Han}/u.test(typed || toolResults.join(''))
  const t = (zh, en) => (isChinese ? zh : en)
  const mark = t('（替身模型）', '(Stand-in model) ')
  if (toolResults.length > 0) return mark + toolResults.join('\n').replace(/\npicture:\w+/, '')
  if (!/# (你的角色|长期笔记|Your character|Lasting notes)/.test(system + fresh)) {
    return (
      mark +
      t('这段对话没有开人物卡。点一下输入框里的开关试试。', 'No card is on here. Try the toggle in the composer.')
    )
  }

  const text = REMEMBER.exec(typed)?.[1]
  if (text && toolNames.includes('persona_memory')) return { calls: [['persona_memory', { action: 'remember', text }]] }
  if (STICKER.test(typed) && toolNames.includes('persona_sticker'))
    return { calls: [['persona_sticker', { action: 'send', query: '星星' }]] }

  const notes = [...fresh.matchAll(/<(recollections|lore)>\n([\s\S]*?)\n<\/\1>/g)].map((match) => match[2])
  if (notes.length === 0)
    return (
      mark +
      t(
        '这句话没让我想起什么新的。可以说“记住……”，再开一段新对话问我。',
        'That brought nothing new to mind. Say "remember …", then ask me in a new conversation.',
      )
    )
  const shown = notes
    .join('\n\n')
    .replace(/^- \[[^\]]+\] /gm, '- ')
    .replace(/^(?!- | )(.+)$/gm, '\n**$1**\n')
  return `${mark}${t('我被提醒了这些：', 'I was reminded of this:')}\n\n${shown}`
}

export const standIn = { chat, title: () => 'Keepsake' }
