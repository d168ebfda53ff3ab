version: 1
width: 640
height: 512
anchor: thermal
ids: [0, 1, 2, 3, 4, 5, 6, 7, 8]
thermal_scaling:
  percentiles: [0.01, 0.99]
  levels: [16, 192]
sha256: {model.onnx: 70dc8affd62903d0038b18e162877c53e6ee38b50aa3e610a008e0bf8f47af5c,
  model.fp16.onnx: de0432e97ee960f46706e082eb322fc08965e2c16a1582c0acbd980fcb43ff51,
  probe/rgb.png: 25b722435a52bb80e4562ce176dc66b0332cdfc482c3fdf85c613f1cc674a058,
  probe/thermal.png: 222c7078d7a0adea6721d43b92bb7489128c18d48a1d19fea8ad056a4e2a479f,
  probe/mask.png: 3288007f9ff0b826513bb87102e5123c3e14d347b84cd3902c2f0f4dbd2afcf3,
  probe/confidence.png: 0b5d67c28d606dc06cdb237cbb47f310a62a4edff2ea3ec2c39e6324566cdc64}
