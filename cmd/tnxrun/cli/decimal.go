package cli

import (
	"errors"
	"fmt"
	"strconv"
)

// A decimalFlag is a whole number from 0. pflag's own would read 010 as eight.
type decimalFlag[T int | uint64] struct{ value *T }

func decimal[T int | uint64](value *T) decimalFlag[T] { return decimalFlag[T]{value} }

func (d decimalFlag[T]) String() string { return fmt.Sprint(*d.value) }
func (decimalFlag[T]) Type() string     { return "number" }

func (d decimalFlag[T]) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	if errors.Is(err, strconv.ErrRange) || T(n) < 0 {
		return errors.New("it is too large")
	} else if err != nil {
		return errors.New("it must be a whole number from 0, in digits")
	}
	*d.value = T(n)
	return nil
}
