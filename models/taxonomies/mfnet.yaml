# MFNet. Its id 0 is a class here, because published scores count it.
version: 1
classes:
  - {id: 0, name: background, colour: [0, 0, 0]}
  - {id: 1, name: car, colour: [0, 235, 255], groups: [road user]}
  - {id: 2, name: person, colour: [255, 20, 110], groups: [road user]}
  - {id: 3, name: bike, colour: [160, 220, 80], groups: [road user]}
  - {id: 4, name: curve, colour: [150, 120, 200], groups: [roadside]}
  - {id: 5, name: car stop, colour: [255, 235, 60], groups: [roadside]}
  - {id: 6, name: guardrail, colour: [40, 110, 240], groups: [roadside]}
  - {id: 7, name: colour cone, colour: [240, 120, 40], groups: [roadside]}
  - {id: 8, name: bump, colour: [200, 150, 90], groups: [roadside]}
unlabelled: 255
