# shellcheck shell=bash
# Completion for bash. It asks the program's own --help, so it is never out of date.

_nestray() {
  local program=$1 word=$2 before=$3 command=render offers
  local commands
  commands=$("$program" --help 2>/dev/null | sed -n 's/^  nestray \([a-z]*\) [A-Z].*/\1/p')
  if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
    command=${COMP_WORDS[1]}
  fi
  case $before in
    --edition | --to) offers='native mit2003 mit2004 mit2012-a4 mit2012-a5 mit2016 gloo tsinghua aalto' ;;
    --integrator | --sampling | --filter | --encoding | --tonemap)
      offers=$("$program" --help | sed -n "s/^ *$before \([a-z|]*\).*/\1/p" | tr '|' ' ')
      ;;
    *)
      if [[ $word == -* ]]; then
        offers=$("$program" "$command" --help | grep -E '^ +-' | grep -oE -- '--[a-z][a-z-]*')
      elif ((COMP_CWORD == 1)); then
        offers=$commands
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
  if ((COMP_CWORD == 1)); then
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
  fi
}

complete -o default -o filenames -F _nestray nestray
