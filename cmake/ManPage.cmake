# Writes `page` from what `program` prints for --help, so that the two cannot differ.

function(output_of result)
  execute_process(COMMAND "${program}" ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY
    OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(add_section title text)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REPLACE "\n." "\n\\&." text "${text}")
  # Each option becomes a paragraph that flows, and the rest keeps its lines.
  string(REGEX REPLACE "\n  (\\\\-[^ \n]*( [^ \n]+)*)(  +|\n   +)([^\n]*)"
    "\n.TP\n.fi\n\\\\fB\\1\\\\fR\n\\4\n.PP\n.nf" text "${text}")
  string(REPLACE "\n.PP\n.nf\n.TP\n.fi" "\n.TP" text "${text}")
  string(REPLACE "\n.nf\n\n" "\n.nf\n" text "${text}")
  file(APPEND "${page}" ".SH ${title}\n.nf\n${text}\n.fi\n")
endfunction()

output_of(version --version)
file(WRITE "${page}" ".TH NESTRAY 1 \"\" \"${version}\" \"User Commands\"
.SH NAME
nestray \\- a ray tracer for nested scenes
")

output_of(help --help)
add_section(DESCRIPTION "${help}")
string(REGEX MATCHALL "\n  nestray [a-z]+ [A-Z]" commands "${help}")
foreach(line IN LISTS commands)
  string(REGEX REPLACE ".*nestray ([a-z]+) .*" "\\1" command "${line}")
  string(TOUPPER "${command}" title)
  output_of(help ${command} --help)
  add_section("${title}" "${help}")
endforeach()

file(APPEND "${page}" ".SH FILES
Under the prefix that it is installed in,
.I share/doc/nestray/docs
is the manual, and
.I share/nestray/scenes
has examples.
")
