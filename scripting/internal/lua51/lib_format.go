package lua51

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/lua51/number"
)

// A directive is one conversion of string.format, as in C's printf.
type directive struct {
	flags     string
	width     int
	precision int // -1 if not given
	verb      byte
}

func stringFormat(a Args) []Value {
	const directiveCost = 8
	format, out := a.text(1), a.builder()
	for n := 2; ; {
		literal, rest, found := strings.Cut(format, "%")
		out.add(literal)
		if !found {
			return a.Give(out.value())
		}
		a.charge(directiveCost)
		format, found = strings.CutPrefix(rest, "%")
		if found {
			out.add("%")
			continue
		}
		if n > len(a.Values) {
			a.bad(n, "no value")
		}
		var d directive
		d, format = a.directive(rest)
		text := a.convert(d, n)
		if a.Get(n).IsNumber() { // Each digit is a step of long arithmetic.
			a.charge(limit.NumeralCost + 2*len(text))
		}
		out.add(text)
		n++
	}
}

// directive parses what follows a '%', and returns the remainder.
func (a Args) directive(s string) (directive, string) {
	const flags = "-+ #0"
	rest := strings.TrimLeft(s, flags)
	d := directive{flags: s[:len(s)-len(rest)], precision: -1}
	if len(d.flags) > len(flags) {
		a.raise("invalid format (repeated flags)")
	}
	count := func() int {
		after := strings.TrimLeft(rest, "0123456789")
		digits := rest[:len(rest)-len(after)]
		if len(digits) > 2 {
			a.raise("invalid format (width or precision too long)")
		}
		rest = after
		n, _ := strconv.Atoi(digits) // no digits mean 0
		return n
	}
	d.width = count()
	if after, ok := strings.CutPrefix(rest, "."); ok {
		rest = after
		d.precision = count()
	}
	if rest == "" {
		a.raise("invalid option '%' to 'format'")
	}
	d.verb = rest[0]
	return d, rest[1:]
}

func (a Args) convert(d directive, n int) string {
	switch d.verb {
	case 'c':
		return d.pad("", string([]byte{byte(a.integer(n))}), false)
	case 'd', 'i':
		i := number.Integer(a.number(n))
		digits := strings.TrimPrefix(strconv.FormatInt(i, 10), "-")
		return d.pad(d.sign(i < 0), d.leastDigits(digits), d.precision < 0)
	case 'o', 'u', 'x', 'X':
		return d.unsigned(a.number(n))
	case 'e', 'E', 'f', 'g', 'G':
		return d.float(a.number(n))
	case 'q':
		return `"` + quoter.Replace(a.text(n)) + `"`
	case 's':
		s := a.text(n)
		if d.precision >= 0 {
			s = s[:min(len(s), d.precision)]
		}
		return d.pad("", s, false)
	}
	panic(a.VM.newError("invalid option '%"+string([]byte{d.verb})+"' to 'format'", ""))
}

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (d directive) has(flag byte) bool { return strings.IndexByte(d.flags, flag) >= 0 }

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has('+'):
		return "+"
	case d.has(' '):
		return " "
	}
	return ""
}

// pad fills the width, with zeros after the prefix if that is allowed and asked for.
func (d directive) pad(prefix, body string, zeros bool) string {
	gap := max(d.width-len(prefix)-len(body), 0)
	switch {
	case d.has('-'):
		return prefix + body + strings.Repeat(" ", gap)
	case zeros && d.has('0'):
		return prefix + strings.Repeat("0", gap) + body
	}
	return strings.Repeat(" ", gap) + prefix + body
}

// leastDigits applies the precision of an integer conversion.
func (d directive) leastDigits(digits string) string {
	if digits == "0" && d.precision == 0 {
		return ""
	}
	return strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
}

func (d directive) unsigned(f float64) string {
	u := uint64(number.Integer(f))
	if f >= 1<<63 && f < 1<<64 {
		u = uint64(f)
	}
	base, prefix := 16, ""
	switch d.verb {
	case 'o':
		base = 8
	case 'u':
		base = 10
	}
	digits := d.leastDigits(strconv.FormatUint(u, base))
	if d.has('#') && base == 16 && u != 0 {
		prefix = "0x"
	} else if d.has('#') && base == 8 && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return d.inCase(d.pad(prefix, digits, d.precision < 0))
}

func (d directive) float(f float64) string {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return d.inCase(d.pad(d.sign(f < 0), number.Format(math.Abs(f)), false))
	}
	precision, format := d.precision, "%.*"
	if precision < 0 {
		precision = 6
	}
	if d.has('#') {
		format = "%#.*"
	}
	return d.pad(d.sign(f < 0), fmt.Sprintf(format+string(d.verb), precision, math.Abs(f)), true)
}

// inCase capitalises s for the verbs that are capitals.
func (d directive) inCase(s string) string {
	if d.verb <= 'Z' {
		return strings.ToUpper(s)
	}
	return s
}
