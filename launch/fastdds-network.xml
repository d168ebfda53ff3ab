<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS for large images: shared memory on this host, and UDP to other hosts.
     The stock segment of 512 KiB holds a twelfth of one 1080p frame, so frames get lost.
     It is the publisher's segment that counts: start the camera drivers with this file too. -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>memory</transport_id>
      <type>SHM</type>
      <segment_size>67108864</segment_size>
      <!-- A 1080p frame travels as 96 fragments. -->
      <port_queue_capacity>2048</port_queue_capacity>
    </transport_descriptor>
    <transport_descriptor>
      <transport_id>network</transport_id>
      <type>UDPv4</type>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="aerofuse" is_default_profile="true">
    <rtps>
      <userTransports>
        <transport_id>memory</transport_id>
        <transport_id>network</transport_id>
      </userTransports>
      <useBuiltinTransports>false</useBuiltinTransports>
    </rtps>
  </participant>
</profiles>
