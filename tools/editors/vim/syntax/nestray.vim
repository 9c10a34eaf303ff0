" nestray's scenes and suites.
if exists('b:current_syntax')
  finish
endif

" tools/editors/update writes these four lists.
syntax keyword nestrayControl
syntax keyword nestrayStep
syntax keyword nestrayBlock
syntax keyword nestrayField
syntax keyword nestrayConstant on off pi time
syntax match nestrayNumber /\%(\<\d\+\.\?\d*\|\.\d\+\)\%([eE][-+]\?\d\+\)\?/
syntax region nestrayString start=/"/ end=/"/ oneline
syntax match nestrayComment "\%(^\|[ \t{}]\)\@1<=\%(#\|//\).*" contains=@Spell
syntax region nestrayComment start="/\*" end="\*/" contains=@Spell

highlight default link nestrayControl Statement
highlight default link nestrayStep Special
highlight default link nestrayBlock Type
highlight default link nestrayField Identifier
highlight default link nestrayConstant Constant
highlight default link nestrayNumber Number
highlight default link nestrayString String
highlight default link nestrayComment Comment

let b:current_syntax = 'nestray'
