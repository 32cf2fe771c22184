/* SPDX-License-Identifier: GPL-2.0 */
/* The portio trace events; Documentation/portio.rst describes them. */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM portio

#if !defined(OPROFILE_PORTIO_TRACE_H) || defined(TRACE_HEADER_MULTI_READ)
#define OPROFILE_PORTIO_TRACE_H

#include <linux/tracepoint.h>

#include "driver/kernel/compat.h"

int op_portio_event_on(void);
void op_portio_event_off(void);

/*
 * Events are emitted with interrupts off, so that they keep their order. @irqs_on
 * corrects the event's flags to show the state of the probed code.
 */
DECLARE_EVENT_CLASS(portio,
		    TP_PROTO(u32 value, u16 port, char width, void *ip_addr, bool irqs_on),
	TP_ARGS(value, port, width, ip_addr, irqs_on),
	TP_STRUCT__entry(__field(u32, value)
			 __field(u16, port)
			 __field(char, width)
			 __field(void *, ip_addr)),
	TP_fast_assign(__entry->value = value;
		       __entry->port = port;
		       __entry->width = width;
		       __entry->ip_addr = ip_addr;
		       __entry->ent.flags &= ~(irqs_on ? OP_TRACE_FLAG_IRQS_OFF : 0);),
	/* 0x62 is 'b' and 0x77 is 'w'. perf and trace-cmd misread character constants as 0. */
	TP_printk("port=0x%04x value=0x%0*x %pS", __entry->port,
		  __entry->width == 0x62 ? 2 : (__entry->width == 0x77 ? 4 : 8),
		  __entry->value, __entry->ip_addr)
);

DEFINE_EVENT_FN(portio, portio_read,
		TP_PROTO(u32 value, u16 port, char width, void *ip_addr, bool irqs_on),
		TP_ARGS(value, port, width, ip_addr, irqs_on),
		op_portio_event_on, op_portio_event_off);

DEFINE_EVENT_FN(portio, portio_write,
		TP_PROTO(u32 value, u16 port, char width, void *ip_addr, bool irqs_on),
		TP_ARGS(value, port, width, ip_addr, irqs_on),
		op_portio_event_on, op_portio_event_off);

#endif /* OPROFILE_PORTIO_TRACE_H */

#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH arch/x86/portio
#define TRACE_INCLUDE_FILE trace
#include <trace/define_trace.h>
