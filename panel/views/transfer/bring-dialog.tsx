import { useState } from 'preact/hooks'
import { t } from '../../data/index.ts'
import { Button, Dialog, DropZone, Hint, pickFiles, showLayer, Toolbar } from '../../ui/index.ts'
import { fromFile, type Source } from './actions.ts'
import styles from './bring-dialog.module.css'
import { fromDrop, fromFiles } from './folders.ts'

const wordings = () => ({
  character: {
    title: t('带一个角色来', 'Bring a character'),
    files: t(
      'SillyTavern 或 RisuAI 的角色卡：PNG、JSON、CHARX 都行。',
      'A SillyTavern or RisuAI card, as PNG, JSON or CHARX.',
    ),
    paste: t('也可以把 AI 写的角色卡整段粘贴到这里', 'Or paste a card that an AI wrote, with all that is around it'),
  },
  chats: {
    title: t('带上你的聊天记录', 'Bring your chats'),
    files: t(
      'DeepSeek：在网页版点头像 → 系统设置 → 数据管理 → 导出所有历史对话，压缩包不用解压。ChatGPT、Claude、SillyTavern、RisuAI 的导出也可以。',
      'For DeepSeek: on its website, open your avatar → Settings → Data → Export, and pick the zip as it is. Exports from ChatGPT, Claude, SillyTavern and RisuAI work too.',
    ),
    paste: t(
      '也可以问别的助手“列出你记得的关于我的事”，把回答粘贴到这里',
      'Or ask another assistant to "list all you remember about me", and paste its answer here',
    ),
  },
  text: {
    title: t('粘贴文字', 'Paste text'),
    files: '',
    paste: t(
      '一行一件事，会成为记忆，比如别的助手记得的关于你的事。\n单独一行写日期，下面的文字会成为日记。\nAI 写的角色卡也可以整段粘贴。',
      "One fact to a line becomes memories, such as another assistant's saved ones.\nText under a line with a date becomes a diary entry.\nA card that an AI wrote works too.",
    ),
  },
})

export type Brought = keyof ReturnType<typeof wordings>

/** A lone line is no list to the readers, but whoever pastes one means it as a fact. */
function fromText(pasted: string): Source {
  const text = /^[^\n{[]+$/.test(pasted.trim()) ? `- ${pasted.trim()}` : pasted
  return fromFile(new File([text], t('粘贴的文字', 'Pasted text')))
}

type OnSources = (sources: Source[]) => unknown

function BringDialog({
  what,
  onSources,
  close,
}: {
  what: Brought
  onSources: OnSources
  close: () => void
}): JSX.Element {
  const { title, files, paste } = wordings()[what]
  const [text, setText] = useState('')
  // It stays behind the preview until something has come in, so that a refusal doesn't cost the text.
  const bring = async (sources: Source[] | Promise<Source[]>): Promise<unknown> =>
    onSources((await sources).map((source) => ({ ...source, onImported: close })))
  const footer = (
    <Button
      look={files && !text ? 'outline' : 'primary'}
      disabled={!text.trim()}
      onClick={() => bring([fromText(text)])}
    >
      {t('预览', 'Preview')}
    </Button>
  )
  return (
    <Dialog title={title} footer={footer} onClose={close}>
      <DropZone label={t('松手就能预览', 'Drop to see a preview')} onFiles={(...drop) => bring(fromDrop(...drop))}>
        {files && (
          <>
            <p>{files}</p>
            <Toolbar>
              <Button look="primary" icon="upload" onClick={() => bring(pickFiles({ multiple: true }).then(fromFiles))}>
                {t('选择文件', 'Choose files')}
              </Button>
              <Hint>{t('或者拖到这里', 'or drop them here')}</Hint>
            </Toolbar>
          </>
        )}
        <textarea
          class={styles.text}
          aria-label={t('要导入的文字', 'Text to import')}
          placeholder={paste}
          rows={files ? 4 : 9}
          autofocus={!files}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </DropZone>
    </Dialog>
  )
}

export const showBring = (what: Brought, onSources: OnSources): void =>
  void showLayer((close) => <BringDialog what={what} onSources={onSources} close={close} />)
