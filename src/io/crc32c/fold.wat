;; Shortens a run of bytes to 224 bytes with the same CRC-32C, by XOR alone.
;;
;; x^209 + x^144 + x^54 + x^39 + x^14 + 1 is a multiple of the CRC's polynomial. So is its 8th power, in which each
;; exponent counts bytes, and its 32nd, in which each counts 4-byte words. A byte or a word can therefore be cleared by
;; adding it to those 65, 155, 170, 195 and 209 places later. Leading zeros add nothing to a CRC from a zero register.
;;
;; Folding by words is faster, because it reads nothing that was only just written, but it leaves 848 bytes. So a
;; long run is folded by words first, and what that leaves is folded by bytes.
;;
;; Memory: the result is at 0, what words leave is at 512, and the input starts at 4096. All else stays zero.
;; `node scripts/build-wasm.mjs` builds this into wasm.ts.
(module
  (memory (export "memory") 2 2)

  ;; Each of the two folds overwrites its input. An offset cannot be negative, so each holds a position as the
  ;; address 209 places before it.
  (func $foldByWords (param $size i32)
    (local $at i32) (local $tail i32) (local $end i32) (local $sum v128)
    (local.set $at (i32.sub (i32.const 4096) (i32.const 836)))
    (local.set $end (i32.add (local.get $at) (local.get $size)))
    (local.set $tail (i32.sub (local.get $end) (i32.const 848)))

    (loop $next
      ;; These 16 bytes, plus all that the earlier ones pass on to them.
      (v128.load offset=836 (local.get $at))
      (v128.xor (v128.load offset=0 (local.get $at)))    ;; 209 words back
      (v128.xor (v128.load offset=56 (local.get $at)))   ;; 195
      (v128.xor (v128.load offset=156 (local.get $at)))  ;; 170
      (v128.xor (v128.load offset=216 (local.get $at)))  ;; 155
      (v128.xor (v128.load offset=576 (local.get $at)))  ;; 65
      (local.set $sum)

      (if (i32.lt_u (local.get $at) (local.get $tail))
        (then (v128.store offset=836 (local.get $at) (local.get $sum)))
        ;; The last bytes are the result, and pass nothing on.
        (else
          (v128.store offset=512 (i32.sub (local.get $at) (local.get $tail)) (local.get $sum))
          (v128.store offset=836 (local.get $at) (v128.const i64x2 0 0))))

      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $next (i32.lt_u (local.get $at) (local.get $end)))))

  (func $foldByBytes (param $start i32) (param $size i32)
    (local $at i32) (local $tail i32) (local $end i32) (local $sum v128)
    (local.set $at (i32.sub (local.get $start) (i32.const 209)))
    (local.set $end (i32.add (local.get $at) (local.get $size)))
    (local.set $tail (i32.sub (local.get $end) (i32.const 224)))

    (loop $next
      (v128.load offset=209 (local.get $at))
      (v128.xor (v128.load offset=0 (local.get $at)))    ;; 209 bytes back
      (v128.xor (v128.load offset=14 (local.get $at)))   ;; 195
      (v128.xor (v128.load offset=39 (local.get $at)))   ;; 170
      (v128.xor (v128.load offset=54 (local.get $at)))   ;; 155
      (v128.xor (v128.load offset=144 (local.get $at)))  ;; 65
      (local.set $sum)

      (if (i32.lt_u (local.get $at) (local.get $tail))
        (then (v128.store offset=209 (local.get $at) (local.get $sum)))
        (else
          (v128.store (i32.sub (local.get $at) (local.get $tail)) (local.get $sum))
          (v128.store offset=209 (local.get $at) (v128.const i64x2 0 0))))

      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $next (i32.lt_u (local.get $at) (local.get $end)))))

  ;; $size is a multiple of 16, and at least 224.
  (func (export "fold") (param $size i32)
    (if (i32.lt_u (local.get $size) (i32.const 2048))
      (then (call $foldByBytes (i32.const 4096) (local.get $size)))
      (else
        (call $foldByWords (local.get $size))
        (call $foldByBytes (i32.const 512) (i32.const 848))))))
