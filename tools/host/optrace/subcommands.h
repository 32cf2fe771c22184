/* SPDX-License-Identifier: GPL-2.0 */
/* The entry points of optrace's subcommands. */
#ifndef OPROFILE_HOST_OPTRACE_SUBCOMMANDS_H
#define OPROFILE_HOST_OPTRACE_SUBCOMMANDS_H

/* argv[0] is the last word of the subcommand's name. Each returns the exit status. */
int dump_info(int argc, char **argv);
int dump_instructions(int argc, char **argv);
int dump_samples(int argc, char **argv);
int save_bundle(int argc, char **argv);
int summarise_ports(int argc, char **argv);

#endif /* OPROFILE_HOST_OPTRACE_SUBCOMMANDS_H */
