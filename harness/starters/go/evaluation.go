// The code under test. It knows nothing of the harness.

package main

import (
	"errors"
	"fmt"
	"math"
)

// ErrInvalid marks the caller's mistake, as opposed to a fault of the library.
var ErrInvalid = errors.New("invalid input")

// Split holds the row numbers of one fold.
type Split struct {
	Train []int `json:"train"`
	Test  []int `json:"test"`
}

// Shuffle returns 0..n-1 in the order that Java's Collections.shuffle gives.
func Shuffle(n int, seed int64) ([]int, error) {
	if n < 0 {
		return nil, fmt.Errorf("%w: n is negative", ErrInvalid)
	}
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	random := newJavaRandom(seed)
	for i := n - 1; i > 0; i-- {
		j := random.nextInt(int64(i + 1))
		order[i], order[j] = order[j], order[i]
	}
	return order, nil
}

// KFold tests on consecutive slices of the shuffled order; the first n mod k have one row more.
func KFold(n, k int, seed int64) ([]Split, error) {
	if k < 2 || k > n {
		return nil, fmt.Errorf("%w: k must be from 2 to n", ErrInvalid)
	}
	order, err := Shuffle(n, seed)
	if err != nil {
		return nil, err
	}
	edge := func(fold int) int { return fold*(n/k) + min(fold, n%k) }
	splits := make([]Split, k)
	for fold := range splits {
		start, end := edge(fold), edge(fold+1)
		train := append([]int{}, order[:start]...)
		splits[fold] = Split{Train: append(train, order[end:]...), Test: order[start:end:end]}
	}
	return splits, nil
}

// Accuracy is the share of rows whose predicted label equals the actual one.
func Accuracy(actual, predicted []string) (float64, error) {
	if err := checkPaired(actual, predicted); err != nil {
		return 0, err
	}
	hits := 0
	for i, label := range actual {
		if label == predicted[i] {
			hits++
		}
	}
	return float64(hits) / float64(len(actual)), nil
}

// MSE is the mean of the squared errors.
func MSE(actual, predicted []float64) (float64, error) {
	if err := checkPaired(actual, predicted); err != nil {
		return 0, err
	}
	total := 0.0
	for i, value := range actual {
		if !isFinite(value) || !isFinite(predicted[i]) {
			return 0, fmt.Errorf("%w: a value is not finite", ErrInvalid)
		}
		difference := value - predicted[i]
		total += difference * difference
	}
	return total / float64(len(actual)), nil
}

func checkPaired[T any](actual, predicted []T) error {
	if len(actual) != len(predicted) {
		return fmt.Errorf("%w: lengths differ", ErrInvalid)
	}
	if len(actual) == 0 {
		return fmt.Errorf("%w: there are no rows", ErrInvalid)
	}
	return nil
}

func isFinite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

const (
	multiplier = 0x5DEECE66D
	stateMask  = 1<<48 - 1
)

// javaRandom is java.util.Random.
type javaRandom struct{ state int64 }

func newJavaRandom(seed int64) *javaRandom { return &javaRandom{(seed ^ multiplier) & stateMask} }

// nextInt is a uniform draw from 0 to bound - 1.
func (r *javaRandom) nextInt(bound int64) int64 {
	if isPowerOfTwo := bound&(bound-1) == 0; isPowerOfTwo {
		return (bound * r.next31Bits()) >> 31
	}
	for {
		bits := r.next31Bits()
		if value := bits % bound; bits-value+bound-1 < 1<<31 {
			return value
		}
	}
}

func (r *javaRandom) next31Bits() int64 {
	r.state = (r.state*multiplier + 11) & stateMask
	return r.state >> 17
}
