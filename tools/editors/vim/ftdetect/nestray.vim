" Scenes end in .txt, so they are told by a block near their start.
autocmd BufRead,BufNewFile *.nestray,*.suite set filetype=nestray
autocmd BufRead *.txt
      \ if match(getline(1, 60), '\C^\s*\%(\a*Camera\|Transform\|Materials\?\|Define\)\>[^.]*{') >= 0 |
      \   set filetype=nestray |
      \ endif
