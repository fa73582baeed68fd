import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { Card } from '../../../src/core/records/schema.ts'
import { nameOf, t } from '../../data/index.ts'
import { Button, DropZone, Hint, type MenuItem, pickFiles, Section, showMenu, Toolbar } from '../../ui/index.ts'
import { download, type Source } from './actions.ts'
import { cardExports } from './buttons.tsx'
import { fromDrop, fromFiles, pickFolder } from './folders.ts'
import { Backups, PastImports, Peers } from './lists.tsx'
import { startBringing, startImport } from './start-import.ts'
import styles from './transfer.module.css'

function Exports({ card }: { card: Card | undefined }): JSX.Element {
  return (
    <Section title={t('导出', 'Export')}>
      <Hint>
        {t(
          '存成一个文件，图片和人物卡自己的文件都在里面，换台电脑导入就能接着用。文件没有加密，请收好。',
          "One file, with pictures and the cards' own files, that another computer can import. It is not encrypted, so keep it safe.",
        )}
      </Hint>
      <Toolbar>
        <Button icon="download" onClick={() => download({})}>
          {t('导出全部', 'Export everything')}
        </Button>
        {card && (
          <Button aria-haspopup="menu" onClick={(event) => showMenu(event.currentTarget, cardExports(card))}>
            {t(`只导出「${nameOf(card)}」…`, `Export ${nameOf(card)}…`)}
          </Button>
        )}
      </Toolbar>
    </Section>
  )
}

export default function Transfer({ card }: { card: Card | undefined }): JSX.Element {
  const [isPacking, setPacking] = useState(false)

  async function importFolder(packing: Promise<Source[]>): Promise<void> {
    setPacking(true)
    await startImport(await packing.finally(() => setPacking(false)))
  }
  const importFiles = async (files: File[]): Promise<void> => startImport(await fromFiles(files))
  const pickers: MenuItem[] = [
    { label: t('选择文件', 'Choose files'), icon: 'file', run: () => pickFiles({ multiple: true }).then(importFiles) },
    { label: t('选择文件夹', 'Choose a folder'), icon: 'archive', run: () => importFolder(pickFolder()) },
  ]

  return (
    <DropZone label={t('松手就能预览', 'Drop to see a preview')} onFiles={(...drop) => importFolder(fromDrop(...drop))}>
      <div class={styles.welcome}>
        <Toolbar>
          <Button
            look="primary"
            icon="upload"
            disabled={isPacking}
            aria-haspopup="menu"
            onClick={(event) => showMenu(event.currentTarget, pickers)}
          >
            {isPacking ? t('正在读取文件夹…', 'Reading the folder…') : t('导入', 'Import')}
          </Button>
          <Button icon="copy" onClick={() => startBringing('text')}>
            {t('粘贴文字', 'Paste text')}
          </Button>
        </Toolbar>
        <p>{t('也可以把文件、文件夹或压缩包拖到这里', 'or drop files, a folder or a zip here')}</p>
        <Hint>
          {t(
            'DeepSeek、ChatGPT、Claude、SillyTavern、RisuAI 导出的聊天记录都可以。念念的存档、SillyTavern 和 RisuAI 的角色卡与世界书，还有 persona-memory、肥鱼、星汐、whale-memory、memory-graph 的数据也可以。一行一件事的清单会成为记忆，带日期的 Markdown 会成为日记。导入前会先给你看预览。',
            'Chats exported from DeepSeek, ChatGPT, Claude, SillyTavern or RisuAI; Keepsake archives, SillyTavern and RisuAI cards and lorebooks, and data from persona-memory, feiyu, xingxi, whale-memory and memory-graph. A list of facts becomes memories, and dated Markdown a diary. You see a preview first.',
          )}
        </Hint>
        <Hint>
          {t(
            'DeepSeek 的聊天记录：在网页版点头像 → 系统设置 → 数据管理 → 导出所有历史对话，下载的压缩包不用解压。',
            'For DeepSeek: on its website, open your avatar → Settings → Data → Export. There is no need to unpack the zip.',
          )}
        </Hint>
      </div>
      <Peers />
      <PastImports />
      <Exports card={card} />
      <Backups />
    </DropZone>
  )
}
