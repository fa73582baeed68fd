/** Why something was left out, repaired or kept inactive, as an import's preview says it. */
export const REASONS = {
  empty: ['没有内容', 'It has no text'],
  placeholder: ['只是占位，没有内容', 'It is only a placeholder'],
  deleted: ['在原处已经删除', 'It was deleted there'],
  noDate: ['看不出是哪一天的', 'It has no date'],
  datedToday: ['没有记时间，按导入的时间算', 'They have no times, and take that of the import'],
  offTheRecord: [
    '你当时说过不要记，所以连同回复一起略过',
    'You asked for them not to be kept, so they are left out with their replies',
  ],
  loneLorebook: [
    '这本世界书没有绑定角色，单独成一张卡',
    'No character links to this lorebook, so it gets a card of its own',
  ],
  badDate: ['日期不对', 'It is not a real date'],
  tornLine: ['这一行残缺，读不出来', 'This line is torn and cannot be read'],
  tornFrontMatter: ['开头的信息栏不完整', 'Its front matter is missing or torn'],
  elsewhere: ['这个档案文件夹放在别处，请单独导入', 'This archive folder is elsewhere; import it by itself'],
  badPicture: ['图片已损坏', 'The picture is damaged'],
  online: [
    '图片在网上，地址已保留，但不会去下载',
    'The picture is online. Its address is kept, but it is never fetched',
  ],
  noFile: ['卡里没有带上这个文件', 'The card does not hold this file'],
  unusedFile: [
    '已保留在这张卡的文件里，但念念不会使用它',
    "It is kept among the card's files, but Keepsake does not use it",
  ],
  neverRun: [
    '已原样保留，导出时还在，但念念不会运行它',
    'It is kept, and goes into exports, but Keepsake does not run it',
  ],
  badKey: [
    '这个触发词的正则写得不对，已保留，但不会触发',
    'This key is a malformed pattern. It is kept but never fires',
  ],
  switchedOff: [
    '这条世界书原本就是关着的，已保留，不会触发',
    'This lore entry is switched off. It is kept but never fires',
  ],
  edited: [
    '这张卡后来在别的软件里改过，以改过的文字为准',
    'The card was edited in another app since, so its edited text is used',
  ],
  loneGreeting: ['这里本该是列表，已当作一条开场白', 'This should be a list, and was taken as one greeting'],
  newerCard: [
    '这张卡的格式比念念认识的新，不认识的内容已保留，但不起作用',
    'The card is of a newer version. What we do not know is kept but has no effect',
  ],
} satisfies Record<string, [zh: string, en: string]>
