# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Bash completion for all the commands. Options come from --help and events from ophelp.

# Without a CPU type, ophelp loads the module to learn it. Pressing Tab must not do that,
# so unless the module is loaded or the line names a type, pass a generic one.
_oprofilefs_events() {
	local type

	if [[ $COMP_LINE =~ (--cpu-type[= ]|\ -c\ )([a-z0-9-]+/[a-z0-9_-]+) ]]; then
		type=${BASH_REMATCH[2]}
	elif [[ ! -r /dev/oprofile/cpu_type ]]; then
		[[ $HOSTTYPE == arm* ]] && type=arm/armv7-generic || type=x86-64/generic
	fi
	ophelp ${type:+"--cpu-type=$type"} 2>/dev/null | awk '$2 ~ /^0x/ { print $1 }'
}

_oprofilefs_options() {
	"$@" --help 2>/dev/null | grep -e '^ *-' | grep -Eo -e '--[a-z][a-z0-9-]*=?' | sort -u
}

# optrace starts with a subcommand of one or two words. $1 is the program, $2 the words
# typed so far, and $3 the word being completed.
_oprofilefs_optrace() {
	local known typed=${2# }

	while read -r known; do
		if [[ "$typed " == "$known "* ]]; then
			# shellcheck disable=SC2086 # one or two words
			[[ $3 != -* ]] || _oprofilefs_options "$1" $known
		elif [[ $known == "${typed:+$typed }"* ]]; then
			known=${known#"${typed:+$typed }"}
			echo "${known%% *}"
		fi
	done < <("$1" --help | sed -n 's/^  \([a-z]*\( [a-z][a-z]*\)\?\)  .*/\1/p') | uniq
	[[ $typed ]] || printf '%s\n' --help --version
}

# Prints the values that option $2 of command $1 takes. Fails if it should complete file names.
_oprofilefs_values() {
	case $1:$2 in
	*:--event | *:--events | ocount:-e | opcontrol:-e | operf:-e | optop:-e) _oprofilefs_events ;;
	*:--cpu-type | ophelp:-c) ophelp --list-cpu-types | cut -d ' ' -f 1 ;;
	ophelp:*) _oprofilefs_events ;;
	*:--backend) printf '%s\n' auto native perf poll timer ;;
	*:--unwind) printf '%s\n' fp stack table ;;
	*:--separate) printf '%s\n' none lib kernel thread cpu all ;;
	ocount:--format) printf '%s\n' text csv ;;
	opreport:--tree) printf '%s\n' callees callers ;;
	opreport:--weight) printf '%s\n' samples period ;;
	*) return 1 ;;
	esac
}

_oprofilefs() {
	local line=${COMP_LINE:0:COMP_POINT} word option words candidate

	# Bash splits words at = and :, so they are taken from the line itself.
	word=${line##* }
	line=${line%"$word"}
	line=${line%"${line##*[! ]}"}
	option=${line##* }
	if [[ $word == --*=* ]]; then
		option=${word%%=*}
		word=${word#*=}
	fi

	COMPREPLY=()
	if [[ ${1##*/} == optrace ]]; then
		words=$(_oprofilefs_optrace "$1" "${line#"$1"}" "$word")
	elif [[ $word == -* ]]; then
		words=$(_oprofilefs_options "$1")
	elif ! words=$(_oprofilefs_values "${1##*/}" "$option"); then
		return 0
	fi
	# Complete the last item of a comma-separated list, ignoring letter case.
	local before=${word%"${word##*,}"} item=${word##*,}
	while read -r candidate; do
		if [[ $candidate && ${candidate^^} == "${item^^}"* ]]; then
			COMPREPLY+=("${before##*:}$candidate")
		fi
	done <<<"$words"
	[[ ${COMPREPLY[0]:-} != *= ]] || compopt -o nospace 2>/dev/null
	return 0
}

complete -o default -F _oprofilefs ocount opannotate oparchive opcontrol operf ophelp \
	opreport oprofiled optop optrace
