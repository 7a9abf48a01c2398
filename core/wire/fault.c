#include "wire/fault.h"

#include <stdio.h>

static const char *const code_names[] = {"syntax",  "state", "range",   "limit",
                                         "timeout", "busy",  "shutdown"};

bool fault_set(Fault *fault, FaultCode code, const char *format, ...)
{
    fault->code = code;
    FORWARD_FORMAT(format, vsnprintf, fault->text, sizeof fault->text);
    return false;
}

const char *fault_code_name(FaultCode code)
{
    return code_names[code];
}

bool fault_is_final(FaultCode code)
{
    return code >= FAULT_LIMIT;
}

void fault_format(const Fault *fault, WireLine *line)
{
    wire_line_begin(line, "ERROR code=");
    wire_line_add(line, fault_code_name(fault->code));
    wire_line_add(line, " ");
    wire_line_add(line, fault->text);
    wire_line_end(line);
}

bool fault_parse(Span rest, Fault *fault)
{
    Span pair;
    Span key;
    Span value;
    span_next_word(&rest, WIRE_BLANKS, &pair);
    span_cut(pair, '=', &key, &value);
    for (size_t code = 0; code < COUNT_OF(code_names); code++) {
        if (span_is(key, "code") && span_is(value, code_names[code])) {
            span_copy_printable(span_trim(rest), fault->text, sizeof fault->text);
            fault->code = (FaultCode)code;
            return true;
        }
    }
    return false;
}
