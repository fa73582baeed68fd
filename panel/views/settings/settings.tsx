import { allCards, t } from '../../data/index.ts'
import { eraseEverything } from '../../records/erase.tsx'
import { Button, Section, Setting } from '../../ui/index.ts'
import { About } from './about.tsx'
import { Amount, Flag } from './controls.tsx'
import { DefaultCards } from './default-cards.tsx'
import { Meaning } from './meaning.tsx'

export default function Settings(): JSX.Element {
  return (
    <>
      <Section title={t('开关', 'Switches')}>
        <Flag
          name="enabled"
          tip={t(
            '关掉后，所有对话都和没装念念时一样；已有的内容不会丢。',
            'Off, every conversation is as it would be without Keepsake. Nothing is lost.',
          )}
        />
        <Flag
          name="notes"
          tip={t(
            '对话开始时，以及聊到相关的事时，把记忆悄悄递给角色。',
            'Hands memories to the character as a conversation opens, and when something related comes up.',
          )}
        />
        <Flag
          name="tools"
          tip={t(
            '角色可以自己记事、翻找、写日记、发表情包。关掉后每次请求会省一些 token。',
            'Lets it remember, search, write the diary and send stickers. Off saves some tokens on every request.',
          )}
        />
      </Section>
      <DefaultCards />
      <Section title={t('回忆', 'Recall')}>
        <Amount
          name="fadeThreshold"
          tip={t(
            '淡忘的记忆不会出现在开场回忆里，但聊到时还能想起来。',
            'A faded memory stays out of the portrait, but a strong match still brings it back.',
          )}
          scale={100}
        />
        <Amount
          name="recallCount"
          tip={t(
            '只有确实相关的才会想起，通常比这个数少。',
            'Only what is relevant is recalled, so it is usually fewer.',
          )}
        />
        <Amount
          name="openingTokens"
          tip={t(
            '每段对话开头递一次。token 是模型计量文字的单位，一个汉字不到一个 token。',
            'Sent once as a conversation opens. Tokens are how a model measures text; a word is about one.',
          )}
        />
        <Amount
          name="recallTokens"
          tip={t('放不下时，先舍去最不要紧的。', 'When not all fits, the least important goes first.')}
        />
      </Section>
      <Meaning />
      <Section title={t('提醒', 'Nudge')}>
        <Flag
          name="nudge"
          tip={t(
            '随手记放着没动、日记也很久没写时，提醒角色一句。',
            'One line to the character when the inbox has waited and the diary has been idle.',
          )}
        />
        <Amount name="nudgeIdleHours" tip={t('从上一篇日记算起。', 'Counted from the last diary entry.')} />
        <Amount name="nudgeGapMinutes" tip={t('免得角色总念叨。', "So that the character doesn't nag.")} />
      </Section>
      <Section title={t('高级', 'Advanced')}>
        <Amount
          name="promptOrder"
          tip={t(
            '数字越小越靠前。10 紧跟在 DSH 自己的说明之后，一般不用改。',
            "Lower comes earlier. 10 is right after DSH's own instructions, and seldom needs changing.",
          )}
        />
        <Setting
          label={t('抹除全部内容', 'Erase everything')}
          hint={t('所有人物卡和它们记下的一切，无法撤销。', "Every card and all that it holds. This can't be undone.")}
        >
          <Button look="danger" disabled={allCards.value.length === 0} onClick={eraseEverything}>
            {t('抹除…', 'Erase…')}
          </Button>
        </Setting>
      </Section>
      <About />
    </>
  )
}
