# SegFly's 15 classes. The merges fold in the classes of its source, OccuFly.
version: 1
classes:
  - {id: 1, name: road, colour: [128, 0, 128], groups: [ground, paved]}
  - {id: 2, name: walkway, colour: [204, 163, 72], groups: [ground, paved]}
  - {id: 3, name: dirt, colour: [128, 0, 0], groups: [ground, loose]}
  - {id: 4, name: gravel, colour: [192, 192, 192], groups: [ground, loose]}
  - {id: 6, name: grass, colour: [0, 255, 0], groups: [plants]}
  - {id: 7, name: vegetation, colour: [112, 148, 32], groups: [plants]}
  - {id: 8, name: tree, colour: [64, 64, 0], groups: [plants]}
  - {id: 9, name: ground obstacle, colour: [255, 255, 0], groups: [objects]}
  - {id: 13, name: vehicle, colour: [0, 128, 128], groups: [objects, vehicles]}
  - {id: 14, name: water, colour: [0, 0, 255], groups: [ground]}
  - {id: 16, name: building, colour: [255, 0, 0], groups: [structures]}
  - {id: 17, name: roof, colour: [64, 160, 120], groups: [structures]}
  - {id: 33, name: parking lot, colour: [128, 64, 128], groups: [ground, paved]}
  - {id: 34, name: construction, colour: [240, 120, 120], groups: [structures]}
  - {id: 36, name: truck, colour: [128, 128, 64], groups: [objects, vehicles]}
merges: {5: 9, 22: 9, 11: 0, 12: 0, 21: 0, 35: 0}
unlabelled: 0
