// Package number defines Lua's numbers where Go's conventions differ: their
// text, the modulo operator, and the absence of negative zero.
package number

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/systems/portable"
)

// Spaces lists the bytes that C's isspace accepts.
const Spaces = " \t\n\v\f\r"

// Parse reads a decimal or hexadecimal numeral with an optional sign and
// surrounding space. Unlike C's strtod it refuses "inf" and "nan".
func Parse(s string) (float64, bool) {
	s = strings.Trim(s, Spaces)
	digits := s
	if s != "" && (s[0] == '-' || s[0] == '+') {
		digits = s[1:]
	}
	if digits == "" || digits[0] != '.' && (digits[0] < '0' || digits[0] > '9') || strings.Contains(s, "_") {
		return 0, false
	}
	hex := strings.HasPrefix(digits, "0x") || strings.HasPrefix(digits, "0X")
	if hex && !strings.ContainsAny(s, "pP") {
		s += "p0"
	}
	f, err := strconv.ParseFloat(s, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, false
	}
	return Unsigned(f), true
}

// Format writes f as C's "%.14g" does, except that every NaN is "nan".
func Format(f float64) string {
	switch {
	case math.Abs(f) < 1e14 && f == math.Trunc(f):
		return strconv.FormatInt(int64(f), 10)
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	}
	return strconv.FormatFloat(f, 'g', 14, 64)
}

// Unsigned turns negative zero into zero and leaves all else alone.
func Unsigned(f float64) float64 {
	if f == 0 {
		return 0
	}
	return f
}

// Integer truncates f, saturating at the ends of the range and taking NaN as
// zero. Go leaves those conversions to the CPU.
func Integer(f float64) int64 {
	switch {
	case f >= 1<<63:
		return math.MaxInt64
	case f <= -(1 << 63):
		return math.MinInt64
	case math.IsNaN(f):
		return 0
	}
	return int64(f)
}

// Arith applies one of the operators + - * / % ^.
func Arith(operator byte, a, b float64) float64 {
	switch operator {
	case '+':
		return a + b
	case '-':
		return a - b
	case '*':
		return Unsigned(float64(a * b))
	case '/':
		return Unsigned(a / b)
	case '%':
		return Unsigned(a - float64(math.Floor(a/b)*b))
	}
	return Unsigned(portable.Pow(a, b))
}
