// SPDX-License-Identifier: GPL-2.0
/*
 * Binds to the PMU's device tree node, and manages its interrupts. The kernel's own PMU
 * driver matches the same node, so the driver core ensures that only one of us has the
 * registers.
 *
 * Boards wire the interrupt in three ways: a per-CPU interrupt (PPI), one ordinary line
 * for each core, or one ordinary line that all cores share.
 */
#include <linux/irq.h>
#include <linux/of.h>
#include <linux/of_irq.h>
#include <linux/platform_device.h>

#include "arch/arm/cores.h"
#include "driver/backend/backends.h"
#include "driver/kernel/compat.h"

#define LINE_FLAGS	(IRQF_NOBALANCING | IRQF_NO_THREAD)
/* In a GICv3 interrupt specifier, the cell that names a partition of the CPUs. */
#define PARTITION_CELL	3

static DEFINE_PER_CPU(int, cpu_irq);	/* 0 for none */
static DEFINE_PER_CPU(bool, requested);	/* set on the first CPU of each line */
static int shared_irq;
static struct cpumask shared_cpus;	/* the CPUs that are using shared_irq */
static bool bound, secure_access;

static bool has_affinity(const struct device_node *node)
{
	return of_find_property(node, "interrupt-affinity", NULL);
}

/* Returns the CPU that entry @index of the node's @property names, or an error. */
static int listed_cpu(struct device_node *node, const char *property, int index)
{
	struct device_node *cpu_node = of_parse_phandle(node, property, index);
	int cpu = cpu_node ? of_cpu_node_to_id(cpu_node) : -ENODEV;

	of_node_put(cpu_node);
	return cpu;
}

static void give_to_cpu(int irq, int cpu)
{
	if (cpu >= 0 && cpu < nr_cpu_ids && cpu_possible(cpu))
		per_cpu(cpu_irq, cpu) = irq;
}

/*
 * A GICv3 can split a PPI into one interrupt for each cluster, as on the RK3399. Each kind
 * of core then has a PMU node of its own. Returns false if @line is not such a part.
 */
static bool give_to_partition(int irq, struct device_node *node, int line)
{
	struct device_node *partition = NULL;
	struct of_phandle_args specifier;
	int i;

	if (of_irq_parse_one(node, line, &specifier))
		return false;
	if (specifier.args_count > PARTITION_CELL)
		partition = of_find_node_by_phandle(specifier.args[PARTITION_CELL]);
	of_node_put(specifier.np);
	if (!partition)
		return false;
	for (i = 0; i < of_property_count_u32_elems(partition, "affinity"); i++)
		give_to_cpu(irq, listed_cpu(partition, "affinity", i));
	of_node_put(partition);
	return true;
}

static void give_to_all_cpus(int irq)
{
	int cpu;

	for_each_possible_cpu(cpu)
		per_cpu(cpu_irq, cpu) = irq;
	if (!irq_is_percpu_devid(irq) && num_possible_cpus() > 1)
		shared_irq = irq;
}

/*
 * A device tree may tie its only line to the first CPU although there are more, as i.MX7D's
 * does. Try it as a shared line: the self-test shows whether the other cores raise it.
 */
static void share_only_line(void)
{
	int cpu, irq, only = 0;

	for_each_possible_cpu(cpu) {
		irq = per_cpu(cpu_irq, cpu);
		if (irq && only && irq != only)
			return;
		only = only ?: irq;
	}
	if (only)
		give_to_all_cpus(only);
}

static int pmu_probe(struct platform_device *device)
{
	struct device_node *node = device->dev.of_node;
	int lines = platform_irq_count(device), line, irq;

	if (lines < 0)
		return lines;
	for (line = 0; line < lines; line++) {
		irq = platform_get_irq(device, line);
		if (irq <= 0 || give_to_partition(irq, node, line))
			continue;
		if (irq_is_percpu_devid(irq) || (lines == 1 && !has_affinity(node)))
			give_to_all_cpus(irq);
		else if (has_affinity(node))
			give_to_cpu(irq, listed_cpu(node, "interrupt-affinity", line));
		else
			give_to_cpu(irq, line);	/* the node lists its lines in CPU order */
	}
	secure_access = of_property_read_bool(node, "secure-reg-access");
	bound = true;
	return 0;
}

static struct platform_driver pmu_driver = {
	.probe = pmu_probe,
	.driver = {
		.name = "oprofile",
		.of_match_table = op_arm_pmu_ids,
		.suppress_bind_attrs = true,
		.probe_type = PROBE_FORCE_SYNCHRONOUS,
	},
};

int op_arm_irq_init(void)
{
	return platform_driver_register(&pmu_driver);
}

void op_arm_irq_exit(void)
{
	platform_driver_unregister(&pmu_driver);
}

/* If we are not bound, ask perf: the kernel may also drive a PMU that is not in our list. */
int op_arm_kernel_has_pmu(void)
{
	return bound ? 0 : op_perf_has_counters();
}

bool op_arm_secure_access(void)
{
	return secure_access;
}

static bool is_first_on_its_line(int cpu)
{
	int other;

	for_each_possible_cpu(other)
		if (per_cpu(cpu_irq, other) == per_cpu(cpu_irq, cpu))
			break;
	return other == cpu;
}

void op_arm_irq_release(void)
{
	int cpu, irq;

	for_each_possible_cpu(cpu) {
		if (!per_cpu(requested, cpu))
			continue;
		per_cpu(requested, cpu) = false;
		irq = per_cpu(cpu_irq, cpu);
		if (irq_is_percpu_devid(irq))
			free_percpu_irq(irq, &op_arm_state);
		else
			free_irq(irq, &pmu_driver);
	}
}

int op_arm_irq_claim(struct op_run *run, irq_handler_t handler)
{
	int cpu, irq, err;

	if (!bound)
		return op_refuse(run, -ENXIO,
				 "the device tree has no PMU node that the module knows, so the interrupt is unknown");
	share_only_line();
	for_each_possible_cpu(cpu) {
		irq = per_cpu(cpu_irq, cpu);
		if (!irq || !is_first_on_its_line(cpu))
			continue;
		if (irq_is_percpu_devid(irq)) {
			err = request_percpu_irq(irq, handler, "oprofile", &op_arm_state);
		} else {
			irq_set_status_flags(irq, IRQ_NOAUTOEN);
			err = request_irq(irq, handler, LINE_FLAGS, "oprofile", &pmu_driver);
		}
		if (err) {
			op_arm_irq_release();
			return op_refuse(run, err == -ENOMEM ? err : -EBUSY,
					 "the PMU's interrupt, %d, cannot be had (error %d)", irq, err);
		}
		per_cpu(requested, cpu) = true;
	}
	return 0;
}

/* Enables the calling CPU's interrupt. CPU hotplug runs attach and detach one CPU at a time. */
int op_arm_irq_attach(struct op_run *run)
{
	int cpu = smp_processor_id(), irq = per_cpu(cpu_irq, cpu);
	bool first = irq != shared_irq || cpumask_empty(&shared_cpus);

	if (!irq)
		return op_refuse(run, -ENXIO, "the device tree gives CPU %d no PMU interrupt", cpu);
	if (irq_is_percpu_devid(irq)) {
		enable_percpu_irq(irq, IRQ_TYPE_NONE);
		return 0;
	}
	if (num_possible_cpus() > 1 && op_irq_move(irq, cpu))
		return op_refuse(run, -ENXIO, "interrupt %d cannot be sent to CPU %d", irq, cpu);
	if (irq == shared_irq)
		cpumask_set_cpu(cpu, &shared_cpus);
	if (first)
		enable_irq(irq);
	return 0;
}

/* Routes the shared line to the next CPU that uses it. */
static void pass_on(int irq)
{
	unsigned int next = cpumask_next(smp_processor_id(), &shared_cpus);

	if (next >= nr_cpu_ids)
		next = cpumask_first(&shared_cpus);
	if (next < nr_cpu_ids)
		op_irq_move(irq, next);
}

void op_arm_irq_detach(void)
{
	int cpu = smp_processor_id(), irq = per_cpu(cpu_irq, cpu);

	if (irq_is_percpu_devid(irq)) {
		disable_percpu_irq(irq);
		return;
	}
	cpumask_clear_cpu(cpu, &shared_cpus);
	if (irq == shared_irq && !cpumask_empty(&shared_cpus))
		pass_on(irq);
	else
		disable_irq(irq);
}

/*
 * Called by the handler when this CPU has no overflow. A core can read only its own
 * counters, so a shared line is routed to the next CPU. The line stays raised, and so
 * reaches the CPU that overflowed in the end. If it is stuck, IRQ_NONE lets the kernel
 * disable it as spurious.
 */
irqreturn_t op_arm_irq_not_here(int irq)
{
	if (irq == shared_irq)
		pass_on(irq);
	return IRQ_NONE;
}
