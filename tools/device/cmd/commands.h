/* SPDX-License-Identifier: GPL-2.0 */
/* The entry points of the programs that share the one binary. */
#ifndef OPROFILE_DEVICE_COMMANDS_H
#define OPROFILE_DEVICE_COMMANDS_H

int ocount_main(int argc, char **argv);
int opcontrol_main(int argc, char **argv);
int operf_main(int argc, char **argv);
int ophelp_main(int argc, char **argv);
int oprofiled_main(int argc, char **argv);
int optop_main(int argc, char **argv);

#endif /* OPROFILE_DEVICE_COMMANDS_H */
